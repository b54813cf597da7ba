package dev.slipway.executor.ssh.supervision;

import dev.slipway.executor.step.ForwardingContext;
import dev.slipway.executor.step.StepContext;
import java.util.List;

/**
 * A step whose output is an answer for the executor. None of it is stored, so an executor that takes over reads it
 * from its start, and none of it is masked, so a secret such as "1" cannot garble it.
 */
final class HeldOutput extends ForwardingContext {
    private static final int LIMIT = 1 << 16;

    private final StringBuilder held = new StringBuilder();

    HeldOutput(StepContext step) {
        super(step);
    }

    String text() {
        return held.toString();
    }

    @Override
    public long outputOffset() {
        return 0;
    }

    @Override
    public List<String> secrets() {
        return List.of();
    }

    @Override
    public void output(String text, long nextOffset) {
        held.append(text, 0, Math.min(text.length(), LIMIT - held.length()));
    }
}

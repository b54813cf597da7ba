package dev.slipway.executor.step;

import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.work.HostIdentity;
import java.util.Optional;

/**
 * One try of a step, which sees itself as a step with an id, and so a journal, of its own.
 *
 * <p>The try's number, from 0, is stored in the high bits of the step's output offset. So one stored fact tells another
 * executor both which journal to read, and from where.
 */
final class Try extends ForwardingContext {
    private static final int OFFSET_BITS = 48;

    private final StepContext step;
    private final int number;
    private boolean atLineStart = true;

    private Try(StepContext step, int number) {
        super(step);
        this.step = step;
        this.number = number;
    }

    /** The first try, or the one at which an earlier claim left off. */
    static Try current(StepContext step) {
        return new Try(step, numberAt(step.outputOffset()));
    }

    static int numberAt(long storedOffset) {
        return (int) (storedOffset >>> OFFSET_BITS);
    }

    static String id(String step, int number) {
        return number == 0 ? step : Digests.id(step, "try", Integer.toString(number));
    }

    int number() {
        return number;
    }

    /** Reports that the next try begins. It may launch nothing until that is stored. */
    Try next(int tries) throws InterruptedException {
        Try next = new Try(step, number + 1);
        next.output((atLineStart ? "" : "\n") + "[try " + (number + 2) + " of " + tries + "]\n", 0);
        return next;
    }

    private boolean inherited() {
        return number == numberAt(step.outputOffset());
    }

    @Override
    public String stepId() {
        return id(step.stepId(), number);
    }

    @Override
    public boolean startedBefore() {
        return inherited() && step.startedBefore();
    }

    @Override
    public Optional<HostIdentity> earlierHost(String endpoint) {
        return inherited() ? step.earlierHost(endpoint) : Optional.empty();
    }

    @Override
    public long outputOffset() {
        return inherited() ? step.outputOffset() & ((1L << OFFSET_BITS) - 1) : 0;
    }

    @Override
    public void output(String text, long nextOffset) throws InterruptedException {
        step.output(text, ((long) number << OFFSET_BITS) + nextOffset);
        atLineStart = text.endsWith("\n");
    }
}

package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.api.StepStatus;
import java.util.Optional;

/** A step's entry in a host's journal. Its script prints a line a second, whether or not anybody listens. */
final class Script {
    private static final int MOST_LINES = 6;

    private final Timeline time;
    private final long start;
    private final String secret;
    private long end;
    private StepStatus fate;
    private boolean cleaned;

    /** The {@code fate} of a script that dies with its host is {@code INTERRUPTED}. */
    Script(Timeline time, int millis, StepStatus fate, String secret) {
        this.time = time;
        this.start = time.millis();
        this.end = start + millis;
        this.fate = fate;
        this.secret = secret;
    }

    Optional<StepStatus> outcome() {
        return time.millis() >= end ? Optional.of(fate) : Optional.empty();
    }

    void stop(StepStatus reason) {
        if (outcome().isEmpty()) {
            end = time.millis();
            fate = reason;
        }
    }

    void cleanUp() {
        cleaned = true;
    }

    /** All that it has printed so far. */
    String printed() {
        long lines = Math.min(MOST_LINES, (Math.min(end, time.millis()) - start + 500) / 1000);
        StringBuilder text = new StringBuilder();
        for (int line = 1; line <= lines; line++) {
            text.append(line).append(' ').append(secret).append('\n');
        }
        return text.toString();
    }

    String readable() {
        return cleaned ? "" : printed();
    }
}

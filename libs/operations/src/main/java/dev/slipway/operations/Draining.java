package dev.slipway.operations;

import java.time.Duration;
import java.time.Instant;
import java.util.function.BooleanSupplier;

/**
 * The event by which a service is told to take no new work, and to finish or hand over what it has. Its observers take
 * the priorities below, since in the local server each still needs those that come after it.
 */
public record Draining(Instant deadline) {
    public static final int GATEWAY = 1;
    public static final int PLANNER = 2;
    public static final int EXECUTOR = 3;
    public static final int STATE = 4;

    private static final Duration POLL = Duration.ofMillis(10);

    /** False if the time ran out first. */
    public boolean await(BooleanSupplier drained) {
        try {
            while (!drained.getAsBoolean()) {
                if (Instant.now().isAfter(deadline)) {
                    return false;
                }
                Thread.sleep(POLL);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}

package dev.slipway.configuration.evaluation;

import java.time.Instant;

/** Whether a run is planning or applying, and what its functions of time and chance give. */
public sealed interface Phase {
    /** The result of {@code plantimestamp()}. */
    Instant planTime();

    /** {@code timestamp()} and {@code uuid()} are unknown. */
    record Planning(Instant planTime) implements Phase {}

    /**
     * Everything is known, and the same however often it is evaluated.
     *
     * @param time the result of {@code timestamp()}
     * @param seed a secret of the run, from which {@code uuid()} derives
     */
    record Applying(Instant planTime, Instant time, String seed) implements Phase {
        @Override
        public String toString() {
            return "Applying[" + time + "]";
        }
    }
}

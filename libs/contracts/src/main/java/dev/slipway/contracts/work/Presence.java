package dev.slipway.contracts.work;

import java.time.Duration;

/**
 * An executor says that it is there. This is only for people to see: no claim or lease depends on it.
 *
 * @param busy how many batches it works on
 * @param leaving this is its last word before it stops
 */
public record Presence(
        String executor, String pool, String host, String version, int capacity, int busy, boolean leaving) {
    /** The longest that an executor stays silent. */
    public static final Duration INTERVAL = Duration.ofSeconds(5);
}

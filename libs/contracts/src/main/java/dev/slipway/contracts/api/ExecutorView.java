package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;
import java.time.Instant;

/**
 * An executor, as it last described itself.
 *
 * @param host the name of its machine or pod
 * @param busy how many batches it works on, of the {@code capacity} that it has room for
 */
public record ExecutorView(
        String name,
        String pool,
        String host,
        String version,
        ExecutorStatus status,
        int capacity,
        int busy,
        Instant startedAt,
        Instant seenAt) {
    public enum ExecutorStatus implements WireName {
        IDLE,
        BUSY,
        /** It has fallen silent without saying that it stops. */
        LOST,
        STOPPED
    }
}

package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far a run's callback has got.
 *
 * @param error why the last attempt failed
 * @param nextAttemptAt absent before the first attempt, and after the last
 */
public record CallbackView(
        String host,
        Status status,
        int attempts,
        @Nullable String error,
        @Nullable Instant nextAttemptAt) {

    /** Only {@code pending} changes. */
    public enum Status implements WireName {
        PENDING,
        DELIVERED,
        FAILED
    }
}

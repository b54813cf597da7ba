package dev.slipway.contracts.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stack.
 *
 * @param serial rises whenever the state changes
 * @param resources how many resource instances the state holds
 * @param lastRun its newest plan, apply or destroy
 */
public record StackView(
        String name,
        long serial,
        long resources,
        @Nullable String activeRun,
        Instant createdAt,
        @Nullable RunView lastRun) {
    public StackView(String name, long serial, long resources, @Nullable String activeRun, Instant createdAt) {
        this(name, serial, resources, activeRun, createdAt, null);
    }

    public StackView withLastRun(@Nullable RunView run) {
        return new StackView(name, serial, resources, activeRun, createdAt, run);
    }
}

package dev.slipway.contracts.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A stack.
 *
 * @param serial rises whenever the state changes
 * @param resources how many resource instances the state holds
 */
public record StackView(
        String name, long serial, long resources, @Nullable String activeRun, Instant createdAt) {}

package dev.slipway.contracts.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body that creates a token.
 *
 * @param expiresIn such as {@code 12h} or {@code 30d}
 */
public record TokenRequest(
        Role role,
        @Nullable String name,
        @Nullable List<String> stacks,
        @Nullable List<String> pools,
        @Nullable String expiresIn,
        @Nullable Integer requestsPerSecond) {}

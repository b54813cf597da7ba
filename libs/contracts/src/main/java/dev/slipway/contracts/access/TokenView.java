package dev.slipway.contracts.access;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A token, without its secret. Empty {@code stacks} or {@code pools} stand for all. */
public record TokenView(
        String id,
        String name,
        Role role,
        List<String> stacks,
        List<String> pools,
        @Nullable Integer requestsPerSecond,
        Standing status,
        String createdBy,
        Instant createdAt,
        Instant expiresAt,
        @Nullable Instant revokedAt) {}

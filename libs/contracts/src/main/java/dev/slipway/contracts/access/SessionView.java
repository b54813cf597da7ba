package dev.slipway.contracts.access;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Who is calling. Empty {@code stacks} or {@code pools} stand for all.
 *
 * @param expiresAt absent for the admin token
 * @param csrfToken absent unless the caller has a session
 */
public record SessionView(
        String name,
        Role role,
        List<String> stacks,
        List<String> pools,
        @Nullable Instant expiresAt,
        @Nullable String csrfToken) {}

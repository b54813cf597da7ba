package dev.slipway.contracts.api;

import dev.slipway.contracts.work.ServiceStatus;
import org.jspecify.annotations.Nullable;

/**
 * A service, as a run found or left it.
 *
 * @param status absent unless the run listed the services and this one's host answered
 * @param error why the step failed
 */
public record ServiceView(
        String address,
        String name,
        @Nullable String host,
        @Nullable ServiceStatus status,
        @Nullable ApiError error) {}

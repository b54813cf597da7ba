package dev.slipway.configuration.tasks.file;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How the daemon registers itself in Consul.
 *
 * @param check whether Consul is to check the daemon's health
 * @param checkAddress where it finds the API, if not at the daemon's own address and port. It lacks {@code /v1/health}.
 */
public record Registration(
        String serviceName,
        @Nullable String address,
        @Nullable String namespace,
        boolean check,
        @Nullable URI checkAddress) {}

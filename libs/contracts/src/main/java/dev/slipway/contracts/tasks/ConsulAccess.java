package dev.slipway.contracts.tasks;

import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach a Consul agent.
 *
 * @param address with its scheme
 * @param basicAuth {@code user:password}
 */
public record ConsulAccess(
        URI address, @Nullable String token, @Nullable String basicAuth, TlsSettings tls, Duration dialTimeout) {
    @Override
    public String toString() {
        return "Consul at " + address;
    }
}

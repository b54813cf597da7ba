package dev.slipway.configuration.tasks.file;

import dev.slipway.contracts.tasks.TlsSettings;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How to reach Vault.
 *
 * @param address with its scheme
 * @param unwrapToken whether the token only wraps the one to use
 */
public record VaultAccess(
        URI address,
        @Nullable String token,
        @Nullable String namespace,
        boolean unwrapToken,
        TlsSettings tls,
        Duration dialTimeout) {
    @Override
    public String toString() {
        return "Vault at " + address;
    }
}

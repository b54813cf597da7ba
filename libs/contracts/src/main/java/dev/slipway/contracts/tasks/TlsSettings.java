package dev.slipway.contracts.tasks;

import org.jspecify.annotations.Nullable;

/**
 * A client's side of TLS. Certificates and the key are PEM text, not file names.
 *
 * @param authorities absent for the system's
 * @param serverName the name that the server's certificate must have, if not the address's
 */
public record TlsSettings(
        boolean verify,
        @Nullable String authorities,
        @Nullable String certificate,
        @Nullable String key,
        @Nullable String serverName) {
    public static final TlsSettings DEFAULT = new TlsSettings(true, null, null, null, null);

    @Override
    public String toString() {
        return "TlsSettings";
    }
}

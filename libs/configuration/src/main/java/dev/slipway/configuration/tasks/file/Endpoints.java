package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the blocks for Consul and for Vault have in common. */
final class Endpoints {
    private static final Duration DIAL_TIMEOUT = Duration.ofSeconds(30);

    private Endpoints() {}

    /** An HTTP or HTTPS address, or nothing and a diagnostic. The {@code origin} is the option or variable that gave it. */
    static Optional<URI> address(String text, String origin, @Nullable SourceRange range, Problems problems) {
        try {
            URI address = new URI(text);
            if (text.matches("(?i)https?://.*")
                    && address.getHost() != null
                    && address.getPort() <= 65535
                    && address.getRawUserInfo() == null
                    && address.getRawQuery() == null
                    && address.getRawFragment() == null) {
                return Optional.of(address);
            }
        } catch (URISyntaxException e) {
            // Its message would quote the address, which may hold a password.
        }
        problems.error(
                "Invalid address",
                origin
                        + (text.startsWith("unix://")
                                ? " is a Unix socket. Give a host and a port instead."
                                : " must be a host with an optional port, as in \"https://example.com:8501\"."),
                range);
        return Optional.empty();
    }

    /** Reads a {@code transport} block. Its other options tune Go's connection pool, and are only checked. */
    static Duration dialTimeout(Section transport) {
        List.of("dial_keep_alive", "idle_conn_timeout", "tls_handshake_timeout").forEach(transport::duration);
        List.of("max_idle_conns", "max_idle_conns_per_host").forEach(transport::whole);
        transport.flag("disable_keep_alives");
        return transport.duration("dial_timeout").orElse(DIAL_TIMEOUT);
    }
}

package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.TokenText;
import dev.slipway.gateway.GatewaySettings;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The cookie of a browser's session. */
@Singleton
final class SessionCookie {
    private static final Pattern SECRET = Pattern.compile("[0-9a-f]{" + TokenText.SECRET_LENGTH + "}");

    private final String name;

    SessionCookie(@ConfigProperty(name = "quarkus.http.port") int port, GatewaySettings settings) {
        // Browsers share cookies among a host's ports, which suits replicas, but not two local servers.
        this.name = "slipway_session" + (settings.local() ? "_" + port : "");
    }

    Optional<String> secret(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(name))
                .map(cookie -> cookie.getValue())
                .filter(SECRET.asMatchPredicate());
    }

    /** The value of {@code Set-Cookie}. */
    String set(String secret, Instant end, HttpServerRequest request) {
        return header(secret, Math.max(1, Duration.between(Instant.now(), end).toSeconds()), request);
    }

    String clear(HttpServerRequest request) {
        return header("", 0, request);
    }

    /** Behind a proxy that ends TLS, the page's origin tells that the browser uses it. */
    private String header(String value, long seconds, HttpServerRequest request) {
        boolean secure = request.isSSL()
                || requireNonNullElse(request.getHeader("Origin"), "").startsWith("https://");
        return name + "=" + value + "; Path=/v1; Max-Age=" + seconds + "; HttpOnly; SameSite=Strict"
                + (secure ? "; Secure" : "");
    }
}

package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.TokenText;
import io.vertx.core.http.HttpServerRequest;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A request that has matched a route, and whose body has not been read.
 *
 * @param named the value of the parameter that the rule's scope has, or else empty
 */
record Visit(Rule rule, HttpServerRequest http, String named) {
    private static final int LONGEST_LINE = 500;

    boolean changes() {
        return !Set.of("GET", "HEAD").contains(http.method().name());
    }

    @Nullable
    String header(String name) {
        return http.getHeader(name);
    }

    static String address(HttpServerRequest http) {
        return http.remoteAddress() == null
                ? ""
                : requireNonNullElse(http.remoteAddress().hostAddress(), "");
    }

    /** The method, the path and the query, fit for the audit log. */
    static String line(HttpServerRequest http) {
        String line = TokenText.withoutSecrets(http.method().name() + " " + http.uri())
                .replaceAll("[^ -~]", "?");
        return line.substring(0, Math.min(line.length(), LONGEST_LINE));
    }
}

package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.TokenText;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpVersion;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A request that has matched a route, and whose body has not been read.
 *
 * @param named the value of the parameter that the rule's scope has, or else empty
 */
record Visit(Rule rule, HttpServerRequest http, String named) {
    private static final int LONGEST_LINE = 500;
    private static final int LONGEST_CLOSE_SECONDS = 30;
    private static final int HTTP_2_CANCEL = 8;

    boolean changes() {
        return !Set.of("GET", "HEAD").contains(http.method().name());
    }

    @Nullable
    String header(String name) {
        return http.getHeader(name);
    }

    /** Waits for the connection to close, or the answer's last chunk could get through and pass a part off as the whole. */
    void hangUp() {
        if (http.version() == HttpVersion.HTTP_2) {
            http.response().reset(HTTP_2_CANCEL);
            return;
        }
        var unused = http.connection()
                .close()
                .otherwiseEmpty()
                .toCompletionStage()
                .toCompletableFuture()
                .completeOnTimeout(null, LONGEST_CLOSE_SECONDS, TimeUnit.SECONDS)
                .join();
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

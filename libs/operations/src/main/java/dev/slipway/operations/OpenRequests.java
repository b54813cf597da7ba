package dev.slipway.operations;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** Counts the requests that are being answered, so that a service which drains can refuse new ones and wait for these. */
public final class OpenRequests implements Handler<RoutingContext> {
    /** Before every route of the service's own. */
    public static final int ORDER = -10_000;

    public static final ApiError STOPPING =
            ApiError.of("unavailable", "This server is stopping. Send the request again.");

    private static final Logger LOG = Logger.getLogger(OpenRequests.class);

    private static final int REQUESTS_BETWEEN_SWEEPS = 1024;

    private final Set<HttpServerResponse> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger seen = new AtomicInteger();
    private volatile boolean closed;

    @Override
    public void handle(RoutingContext request) {
        // Counted before the check, so that a drain cannot miss a request that is let in.
        HttpServerResponse response = request.response();
        open.add(response);
        request.addEndHandler(ended -> open.remove(response));
        if (seen.incrementAndGet() % REQUESTS_BETWEEN_SWEEPS == 0) {
            sweep();
        }
        if (!closed) {
            request.next();
            return;
        }
        request.request().resume();
        var unused = request.response()
                .setStatusCode(503)
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                .putHeader(HttpHeaders.RETRY_AFTER, "1")
                .end(Json.text(ErrorResponse.of(STOPPING)));
    }

    public int count() {
        sweep();
        return open.size();
    }

    public void drain(Draining draining) {
        closed = true;
        if (!draining.await(() -> unanswered() == 0)) {
            LOG.warnf("Stopping with %d requests unanswered", unanswered());
        }
    }

    /** A stream has no end to wait for, and its client takes it up again elsewhere. */
    private long unanswered() {
        sweep();
        return open.stream()
                .filter(response -> !(response.headWritten() && response.isChunked()))
                .count();
    }

    /** A route can replace the handlers by which the end of a connection is heard of. */
    private void sweep() {
        open.removeIf(response -> response.ended() || response.closed());
    }
}

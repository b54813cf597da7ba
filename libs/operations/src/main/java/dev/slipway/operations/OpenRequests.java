package dev.slipway.operations;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.RoutingContext;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** Counts the requests that are being answered, so that a service which drains can refuse new ones and wait for these. */
public final class OpenRequests implements Handler<RoutingContext> {
    /** Before every route of the service's own. */
    public static final int ORDER = -10_000;

    public static final ApiError STOPPING =
            ApiError.of("unavailable", "This server is stopping. Send the request again.");

    private static final Logger LOG = Logger.getLogger(OpenRequests.class);

    private final AtomicInteger open = new AtomicInteger();
    private volatile boolean closed;

    @Override
    public void handle(RoutingContext request) {
        // Counted before the check, so that a drain cannot miss a request that is let in.
        open.incrementAndGet();
        request.addEndHandler(ended -> open.decrementAndGet());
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
        return open.get();
    }

    public void drain(Draining draining) {
        closed = true;
        if (!draining.await(() -> open.get() == 0)) {
            LOG.warnf("Stopping with %d requests unanswered", open.get());
        }
    }
}

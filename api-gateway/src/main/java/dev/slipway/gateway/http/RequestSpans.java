package dev.slipway.gateway.http;

import dev.slipway.operations.OpenRequests;
import dev.slipway.operations.Tracing;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.smallrye.common.vertx.ContextLocals;
import io.smallrye.common.vertx.VertxContext;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Begins a trace, or joins the client's, for each request that starts a run. */
public final class RequestSpans {
    private static final List<String> ROUTES = List.of("/v1/stacks/{stack}/runs", "/v1/runs/{id}/resume");
    private static final String CURRENT = "slipway.traceparent";

    private RequestSpans() {}

    /** The {@code traceparent} of the request that this thread is answering, if that is traced. */
    public static @Nullable String current() {
        return Tracing.ON && VertxContext.isOnDuplicatedContext()
                ? ContextLocals.<String>get(CURRENT).orElse(null)
                : null;
    }

    static void addTo(Router router) {
        for (String route : ROUTES) {
            router.postWithRegex(route.replaceAll("\\{\\w+}", "[^/]+"))
                    .order(OpenRequests.ORDER + 1)
                    .handler(request -> trace(request, route));
        }
    }

    private static void trace(RoutingContext request, String route) {
        Span span = Tracing.request("POST " + route, request.request().getHeader(Tracing.HEADER))
                .setAttribute("http.request.method", "POST")
                .setAttribute("http.route", route);
        ContextLocals.put(CURRENT, Tracing.traceparent(span));
        request.addEndHandler(ended -> {
            int status = request.response().getStatusCode();
            if (ended.succeeded()) {
                span.setAttribute("http.response.status_code", status);
            }
            if (ended.failed() || status >= 500) {
                span.setStatus(StatusCode.ERROR);
            }
            span.end();
        });
        request.next();
    }
}

package dev.slipway.state.http;

import dev.slipway.operations.Draining;
import dev.slipway.operations.OpenRequests;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Lets the calls that are under way finish before the service stops. One that only waits for news is cut, and repeated. */
@Singleton
final class InternalRequests {
    private final OpenRequests open = new OpenRequests();

    void route(@Observes Router router) {
        router.route("/internal/*").order(OpenRequests.ORDER).handler(request -> {
            if (waits(request)) {
                request.next();
            } else {
                open.handle(request);
            }
        });
    }

    void drain(@Observes @Priority(Draining.STATE) Draining draining) {
        open.drain(draining);
    }

    private static boolean waits(RoutingContext request) {
        String query = request.request().query();
        return query != null && query.contains("wait=") && !query.contains("wait=0");
    }
}

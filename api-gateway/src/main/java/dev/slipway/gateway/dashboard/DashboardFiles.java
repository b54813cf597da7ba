package dev.slipway.gateway.dashboard;

import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Serves the dashboard. Its files hold no data, so they need no token. */
@Singleton
final class DashboardFiles {
    private static final String ROOT = "/ui/";

    /** With Trusted Types and no policy to make them, the browser itself refuses to parse a string as markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
            + "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
            + "require-trusted-types-for 'script'; trusted-types 'none'";

    void register(@Observes Router router) {
        reading(router.routeWithRegex("/|/ui"))
                .handler(request -> request.response()
                        .setStatusCode(302)
                        .putHeader(HttpHeaders.LOCATION, ROOT)
                        .end());
        reading(router.routeWithRegex(ROOT + ".*")).blockingHandler(DashboardFiles::serve, false);
    }

    private static Route reading(Route route) {
        return route.method(HttpMethod.GET).method(HttpMethod.HEAD);
    }

    private static void serve(RoutingContext request) {
        String name = request.normalizedPath().substring(ROOT.length());
        Asset.named(name.isEmpty() ? "index.html" : name).ifPresentOrElse(asset -> send(asset, request), request::next);
    }

    /** A browser asks again for each file, so that it never mixes two releases. */
    private static void send(Asset asset, RoutingContext request) {
        HttpServerResponse response = request.response()
                .putHeader(HttpHeaders.CONTENT_TYPE, asset.type())
                .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                .putHeader(HttpHeaders.ETAG, asset.tag())
                .putHeader("Content-Security-Policy", POLICY)
                .putHeader("Referrer-Policy", "same-origin")
                .putHeader("X-Content-Type-Options", "nosniff");
        if (asset.tag().equals(request.request().getHeader(HttpHeaders.IF_NONE_MATCH))) {
            response.setStatusCode(304).end();
        } else if (request.request().method().equals(HttpMethod.HEAD)) {
            response.end();
        } else {
            response.end(Buffer.buffer(asset.text()));
        }
    }
}

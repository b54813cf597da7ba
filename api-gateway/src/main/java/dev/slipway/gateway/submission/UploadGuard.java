package dev.slipway.gateway.submission;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.http.SizeLimit;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;

/** Refuses an upload by its declared length, before it is sent and before the HTTP server refuses it without a word. */
@Singleton
public final class UploadGuard {
    private final SizeLimit bundle;
    private final SizeLimit request;

    UploadGuard(LimitSettings limits) {
        this.bundle = SizeLimit.packed(limits);
        this.request = SizeLimit.request(limits);
    }

    void install(@Observes Router router) {
        router.route("/v1/*")
                .method(HttpMethod.POST)
                .method(HttpMethod.PUT)
                .order(Integer.MIN_VALUE + 1)
                .handler(this::check);
    }

    private void check(RoutingContext exchange) {
        // With no type, a body would match the route for forms.
        if (!exchange.request().headers().contains(HttpHeaders.CONTENT_TYPE)) {
            exchange.request().headers().set(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON);
        }
        String length = exchange.request().getHeader(HttpHeaders.CONTENT_LENGTH);
        if (length == null
                || !length.matches("\\d{1,18}")
                || Long.parseLong(length) <= bundle.most() + request.most()) {
            exchange.next();
            return;
        }
        var unused = exchange.response()
                .setStatusCode(413)
                .putHeader(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON)
                .putHeader("Connection", "close")
                .end(Json.text(ErrorResponse.of(bundle.refusal())));
    }
}

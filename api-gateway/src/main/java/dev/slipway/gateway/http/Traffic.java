package dev.slipway.gateway.http;

import dev.slipway.operations.Draining;
import dev.slipway.operations.Meters;
import dev.slipway.operations.OpenRequests;
import dev.slipway.operations.Reading;
import dev.slipway.operations.Tracing;
import io.prometheus.metrics.core.metrics.Counter;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.RoutingContext;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.List;

/** Counts the API's requests, and lets those that are under way finish before the gateway stops. */
@Singleton
final class Traffic implements Meters {
    private final OpenRequests open = new OpenRequests();
    private final Counter answers = Counter.builder()
            .name("slipway_http_requests_total")
            .help("The API's answers, by status code.")
            .labelNames("code")
            .withoutExemplars()
            .build();

    Traffic() {
        List.of("200", "500", "503").forEach(answers::initLabelValues);
    }

    void route(@Observes Router router) {
        router.route("/v1/*").order(OpenRequests.ORDER).handler(this::admit);
        if (Tracing.ON) {
            RequestSpans.addTo(router);
        }
    }

    void drain(@Observes @Priority(Draining.GATEWAY) Draining draining) {
        Patience.end();
        open.drain(draining);
    }

    @Override
    public List<MetricSnapshot> read() {
        return List.of(
                answers.collect(),
                new Reading("slipway_http_requests_open", "The API's requests and streams that are being answered.")
                        .add(open.count())
                        .done());
    }

    private void admit(RoutingContext request) {
        request.addHeadersEndHandler(
                sent -> answers.labelValues(Integer.toString(request.response().getStatusCode()))
                        .inc());
        open.handle(request);
    }
}

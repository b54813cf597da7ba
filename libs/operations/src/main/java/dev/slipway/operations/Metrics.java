package dev.slipway.operations;

import dev.slipway.contracts.Release;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Singleton;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** All the metrics of this process, in Prometheus's text format. */
@Singleton
public final class Metrics {
    public static final String PATH = "/q/metrics";
    public static final String MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    /** Loaded by the first scrape, since the JVM's management beans are slow to start. */
    private static final class Jvm {
        static final PrometheusRegistry REGISTRY = new PrometheusRegistry();

        static {
            JvmMemoryMetrics.builder().register(REGISTRY);
            JvmGarbageCollectorMetrics.builder().register(REGISTRY);
            ProcessMetrics.builder().register(REGISTRY);
        }

        private Jvm() {}
    }

    private final Instance<Meters> meters;

    Metrics(Instance<Meters> meters) {
        this.meters = meters;
    }

    /** A gateway turns this route off, and serves the same path behind its tokens. */
    void route(
            @Observes Router router,
            @ConfigProperty(name = "slipway.metrics-without-token", defaultValue = "true") boolean open) {
        if (open) {
            router.get(PATH)
                    .blockingHandler(request -> request.response()
                            .putHeader(HttpHeaders.CONTENT_TYPE, MEDIA_TYPE)
                            .end(Buffer.buffer(scrape())));
        }
    }

    public byte[] scrape() {
        MetricSnapshots.Builder all = MetricSnapshots.builder()
                .metricSnapshot(new Reading("slipway_version", "Always 1, with the release as a label.")
                        .add(1, "version", Release.version())
                        .done());
        meters.forEach(each -> each.read().forEach(all::metricSnapshot));
        Jvm.REGISTRY.scrape().forEach(all::metricSnapshot);
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try {
            PrometheusTextFormatWriter.create().write(text, all.build());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toByteArray();
    }
}

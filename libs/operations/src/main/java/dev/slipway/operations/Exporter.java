package dev.slipway.operations;

import dev.slipway.contracts.Release;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.sdk.autoconfigure.AutoConfiguredOpenTelemetrySdk;
import io.opentelemetry.sdk.trace.IdGenerator;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.samplers.SamplingDecision;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.config.ConfigProvider;
import org.jspecify.annotations.Nullable;

/** OpenTelemetry's SDK, set up by its own variables. It is loaded only if tracing is on. */
final class Exporter {
    private record Ids(String trace, String span) {}

    private static final int FLUSH_SECONDS = 3;
    private static final ThreadLocal<@Nullable Ids> CHOSEN = new ThreadLocal<>();
    private static final Exporter INSTANCE = new Exporter();

    private static final class ChosenOrRandom implements IdGenerator {
        @Override
        public String generateTraceId() {
            Ids ids = CHOSEN.get();
            return ids == null ? IdGenerator.random().generateTraceId() : ids.trace();
        }

        @Override
        public String generateSpanId() {
            Ids ids = CHOSEN.get();
            return ids == null ? IdGenerator.random().generateSpanId() : ids.span();
        }
    }

    private final SdkTracerProvider provider;
    private final Tracer tracer;

    private Exporter() {
        Map<String, String> defaults = Map.of(
                "otel.service.name", ConfigProvider.getConfig().getValue("quarkus.application.name", String.class),
                "otel.exporter.otlp.protocol", "http/protobuf",
                "otel.metrics.exporter", "none",
                "otel.logs.exporter", "none");
        this.provider = AutoConfiguredOpenTelemetrySdk.builder()
                .addPropertiesSupplier(() -> defaults)
                .addTracerProviderCustomizer((builder, settings) -> builder.setIdGenerator(new ChosenOrRandom()))
                .disableShutdownHook()
                .build()
                .getOpenTelemetrySdk()
                .getSdkTracerProvider();
        this.tracer = provider.get("dev.slipway", Release.version());
    }

    static Exporter get() {
        return INSTANCE;
    }

    SpanBuilder span(String name) {
        return tracer.spanBuilder(name);
    }

    Span startWithIds(SpanBuilder builder, String trace, String span) {
        CHOSEN.set(new Ids(trace, span));
        try {
            return builder.startSpan();
        } finally {
            CHOSEN.remove();
        }
    }

    /** Whether a trace that has no parent is kept. Services with the same sampler agree on that. */
    boolean samples(String trace) {
        return provider.getSampler()
                        .shouldSample(Context.root(), trace, "run", SpanKind.INTERNAL, Attributes.empty(), List.of())
                        .getDecision()
                == SamplingDecision.RECORD_AND_SAMPLE;
    }

    void flush() {
        provider.forceFlush().join(FLUSH_SECONDS, TimeUnit.SECONDS);
    }
}

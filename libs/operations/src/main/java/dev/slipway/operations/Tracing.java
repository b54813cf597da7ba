package dev.slipway.operations;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.crypto.Digests;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanBuilder;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.api.trace.propagation.W3CTraceContextPropagator;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.TextMapGetter;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The spans of a run's one trace. A run is stored with the {@code traceparent} of its request. The id of the run's own
 * span derives from the run's id, and so does that of the trace if there was no request. So every service can name the
 * parent of its spans, and no message carries a context. Call nothing here unless tracing is {@link #ON}.
 */
public final class Tracing {
    public static final boolean ON = Stream.of("OTEL_EXPORTER_OTLP_ENDPOINT", "OTEL_EXPORTER_OTLP_TRACES_ENDPOINT")
            .anyMatch(name -> !System.getenv().getOrDefault(name, "").isBlank());

    public static final String HEADER = "traceparent";
    public static final String RUN_ID = "slipway.run.id";

    private static final class Header implements TextMapGetter<String> {
        @Override
        public Iterable<String> keys(String traceparent) {
            return List.of(HEADER);
        }

        @Override
        public @Nullable String get(@Nullable String traceparent, String key) {
            return key.equals(HEADER) ? traceparent : null;
        }
    }

    private Tracing() {}

    /** A malformed {@code traceparent} counts as none. */
    public static Span request(String name, @Nullable String traceparent) {
        return Exporter.get()
                .span(name)
                .setSpanKind(SpanKind.SERVER)
                .setParent(parse(traceparent))
                .startSpan();
    }

    public static String traceparent(Span span) {
        SpanContext context = span.getSpanContext();
        return "00-" + context.getTraceId() + "-" + context.getSpanId() + "-"
                + context.getTraceFlags().asHex();
    }

    /** The run's own span. It is made once the run has ended, by whichever replica stored that. */
    public static Span run(String name, String run, @Nullable String request, Instant created) {
        SpanBuilder span = Exporter.get()
                .span(name)
                .setParent(parse(request))
                .setStartTimestamp(created)
                .setAttribute(RUN_ID, run);
        return Exporter.get().startWithIds(span, traceId(run, request), spanId(run));
    }

    /** A child of the run's own span. */
    public static SpanBuilder within(String name, String run, @Nullable String request) {
        SpanContext cause = Span.fromContext(parse(request)).getSpanContext();
        String trace = traceId(run, request);
        boolean sampled = cause.isValid() ? cause.isSampled() : Exporter.get().samples(trace);
        SpanContext parent = SpanContext.createFromRemoteParent(
                trace,
                spanId(run),
                sampled ? TraceFlags.getSampled() : TraceFlags.getDefault(),
                TraceState.getDefault());
        return Exporter.get()
                .span(name)
                .setParent(Context.root().with(Span.wrap(parent)))
                .setAttribute(RUN_ID, run);
    }

    static String traceId(String run, @Nullable String request) {
        SpanContext cause = Span.fromContext(parse(request)).getSpanContext();
        return cause.isValid() ? cause.getTraceId() : digest(run).substring(0, 32);
    }

    private static String spanId(String run) {
        return digest(run).substring(32, 48);
    }

    private static String digest(String run) {
        return HexFormat.of().formatHex(Digests.sha256(run.getBytes(UTF_8)));
    }

    private static Context parse(@Nullable String traceparent) {
        return W3CTraceContextPropagator.getInstance().extract(Context.root(), traceparent, new Header());
    }
}

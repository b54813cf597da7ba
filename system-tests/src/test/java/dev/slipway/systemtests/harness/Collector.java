package dev.slipway.systemtests.harness;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.opentelemetry.proto.collector.trace.v1.ExportTraceServiceRequest;
import io.opentelemetry.proto.common.v1.KeyValue;
import io.opentelemetry.proto.trace.v1.ResourceSpans;
import io.opentelemetry.proto.trace.v1.Span;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Takes spans by OTLP over HTTP, on loopback. */
public final class Collector implements AutoCloseable {
    public record Received(
            String service,
            String name,
            String trace,
            String id,
            String parent,
            Map<String, String> attributes,
            String error) {}

    private final HttpServer http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final List<Received> spans = new CopyOnWriteArrayList<>();

    public Collector() throws IOException {
        http.createContext("/v1/traces", this::receive);
        http.start();
    }

    /** The variables that make a service send its spans here. */
    public Map<String, String> environment() {
        return Map.of(
                "OTEL_EXPORTER_OTLP_ENDPOINT",
                "http://127.0.0.1:" + http.getAddress().getPort(),
                "OTEL_BSP_SCHEDULE_DELAY",
                "100");
    }

    /** The spans of the run's trace, once those of all these names have come. */
    public List<Received> awaitTrace(String run, String... names) {
        return Patience.await("the spans " + List.of(names) + " of " + run)
                .until(
                        () -> trace(run),
                        found -> found.stream().map(Received::name).toList().containsAll(List.of(names)));
    }

    @Override
    public void close() {
        http.stop(0);
    }

    private List<Received> trace(String run) {
        List<String> traces = spans.stream()
                .filter(span -> run.equals(span.attributes().get("slipway.run.id")))
                .map(Received::trace)
                .toList();
        return spans.stream().filter(span -> traces.contains(span.trace())).toList();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            for (ResourceSpans source : ExportTraceServiceRequest.parseFrom(exchange.getRequestBody())
                    .getResourceSpansList()) {
                String service = texts(source.getResource().getAttributesList()).get("service.name");
                source.getScopeSpansList()
                        .forEach(scope -> scope.getSpansList().forEach(span -> spans.add(read(service, span))));
            }
            exchange.sendResponseHeaders(200, -1);
        }
    }

    private static Received read(String service, Span span) {
        HexFormat hex = HexFormat.of();
        return new Received(
                service,
                span.getName(),
                hex.formatHex(span.getTraceId().toByteArray()),
                hex.formatHex(span.getSpanId().toByteArray()),
                hex.formatHex(span.getParentSpanId().toByteArray()),
                texts(span.getAttributesList()),
                span.getStatus().getMessage());
    }

    private static Map<String, String> texts(List<KeyValue> attributes) {
        return attributes.stream()
                .collect(Collectors.toMap(
                        KeyValue::getKey,
                        each -> each.getValue().hasIntValue()
                                ? Long.toString(each.getValue().getIntValue())
                                : each.getValue().getStringValue()));
    }
}

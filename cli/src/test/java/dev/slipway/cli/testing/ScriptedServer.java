package dev.slipway.cli.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ErrorResponse;
import dev.slipway.contracts.api.RunEvent;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** An HTTP server on loopback that answers as a test says, so that a connection can break at a chosen byte. */
public final class ScriptedServer implements AutoCloseable {
    /** One answer. If it throws, the connection is cut. */
    public interface Answer {
        void send(HttpExchange exchange) throws IOException, InterruptedException;
    }

    /** A request that arrived whole. {@code route} is for instance {@code GET /v1/runs}. */
    public record Seen(String route, String query, Map<String, List<String>> headers, String latin1) {
        public byte[] bytes() {
            return latin1.getBytes(ISO_8859_1);
        }

        public String body() {
            return new String(bytes(), UTF_8);
        }

        public String header(String name) {
            return String.join(",", headers.getOrDefault(name, List.of()));
        }
    }

    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final Map<String, List<Answer>> script = new ConcurrentHashMap<>();
    private final List<Seen> seen = new ArrayList<>();

    public ScriptedServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    public String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort();
    }

    /** The answers are given in turn, and the last one from then on. Any other route is not found. */
    public void on(String route, Answer... answers) {
        script.put(route, List.of(answers));
    }

    public synchronized List<Seen> seen(String route) {
        return seen.stream().filter(request -> request.route().equals(route)).toList();
    }

    public synchronized void await(String route) throws InterruptedException {
        while (seen(route).isEmpty()) {
            wait();
        }
    }

    public static Answer json(Object value) {
        return text(200, Json.text(value));
    }

    public static Answer error(int status, String message) {
        return text(status, Json.text(ErrorResponse.of(ApiError.of("error", message))));
    }

    public static Answer text(int status, String body) {
        return exchange -> {
            exchange.sendResponseHeaders(status, 0);
            write(exchange, body);
        };
    }

    /** Cuts the connection after this much of a successful answer. */
    public static Answer cutAfter(String body) {
        return exchange -> {
            text(200, body).send(exchange);
            throw new IOException("cut");
        };
    }

    /** Sends events, waits for a request, and sends the rest. */
    public Answer pausing(String before, String route, String after) {
        return exchange -> {
            text(200, before).send(exchange);
            await(route);
            write(exchange, after);
        };
    }

    /** Server-sent events, numbered from {@code firstId}. */
    public static String events(int firstId, RunEvent... events) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < events.length; i++) {
            JsonNode json = Json.MAPPER.valueToTree(events[i]);
            text.append("id: " + (firstId + i) + "\nevent: " + json.get("type").asText() + "\ndata: " + json + "\n\n");
        }
        return text.toString();
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        String route =
                exchange.getRequestMethod() + " " + exchange.getRequestURI().getRawPath();
        int turn = note(new Seen(
                route,
                exchange.getRequestURI().getRawQuery(),
                exchange.getRequestHeaders(),
                new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1)));
        List<Answer> answers = script.getOrDefault(route, List.of(error(404, "There is no " + route + ".")));
        try {
            answers.get(Math.min(turn, answers.size() - 1)).send(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
        exchange.close();
    }

    private synchronized int note(Seen request) {
        seen.add(request);
        notifyAll();
        return seen(request.route()).size() - 1;
    }

    private static void write(HttpExchange exchange, String text) throws IOException {
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.getResponseBody().flush();
    }
}

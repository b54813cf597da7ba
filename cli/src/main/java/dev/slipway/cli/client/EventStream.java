package dev.slipway.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunEvent;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** A run's server-sent events, each once and in order, however often the connection breaks. */
public final class EventStream {
    /** The server sends a heartbeat every ten seconds, so this much silence means that it is gone. */
    private static final Duration SILENCE = Duration.ofSeconds(35);

    /** A server that crashes soon after each start must not count as having come back. */
    private static final Duration STEADY = Duration.ofSeconds(5);

    private static final Set<String> KNOWN_TYPES = Set.of("run", "step", "output", "notice");

    /** An event, with the server's own JSON for it, which may hold more than this version knows. */
    public record Received(RunEvent event, String json) {}

    private final Transport transport;
    private final String path;
    private String lastId = "";

    EventStream(Transport transport, String path) {
        this.transport = transport;
        this.path = path;
    }

    /** Passes events on until the run ends, or {@code listener} returns false. */
    public void read(Predicate<Received> listener) {
        read(listener, true);
    }

    /** Passes on the events that are stored so far. */
    public void readStored(Predicate<Received> listener) {
        read(listener, false);
    }

    private void read(Predicate<Received> listener, boolean follow) {
        Transport.Outage outage = transport.new Outage();
        while (true) {
            try (InputStream body = transport.attempt(request(follow))) {
                if (readToEnd(body, listener, outage) && follow) {
                    throw new EOFException("the stream of events ended before the run did");
                }
                return;
            } catch (IOException e) {
                outage.endure(e);
            }
        }
    }

    private Request request(boolean follow) {
        Map<String, String> headers = lastId.isEmpty()
                ? Map.of("Accept", "text/event-stream")
                : Map.of("Accept", "text/event-stream", "Last-Event-ID", lastId);
        return new Request("GET", follow ? path : path + "?follow=false", headers, null, SILENCE);
    }

    /** False if the listener or the run's last event stopped it first. */
    private boolean readToEnd(InputStream body, Predicate<Received> listener, Transport.Outage outage)
            throws IOException {
        long opened = System.nanoTime();
        BufferedReader lines = new BufferedReader(new InputStreamReader(body, UTF_8));
        Map<String, String> fields = new HashMap<>();
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(":")) {
                if (System.nanoTime() - opened > STEADY.toNanos()) {
                    outage.end();
                }
            } else if (!line.isEmpty()) {
                addField(fields, line);
            } else if (!fields.isEmpty()) {
                if (fields.containsKey("data")) {
                    outage.end();
                }
                if (!dispatch(fields, listener)) {
                    return false;
                }
                fields.clear();
            }
        }
        return true;
    }

    private static void addField(Map<String, String> fields, String line) {
        int colon = line.indexOf(':');
        if (colon > 0) {
            String value = line.substring(line.startsWith(" ", colon + 1) ? colon + 2 : colon + 1);
            // Newlines in JSON are only white space, and -json promises one event a line.
            fields.merge(line.substring(0, colon), value, (earlier, later) -> earlier + " " + later);
        }
    }

    private boolean dispatch(Map<String, String> fields, Predicate<Received> listener) {
        lastId = fields.getOrDefault("id", lastId);
        String json = fields.get("data");
        if (json == null || !KNOWN_TYPES.contains(fields.getOrDefault("event", ""))) {
            return true;
        }
        RunEvent event = Json.read(json, RunEvent.class);
        boolean last = event instanceof RunEvent.RunChanged changed
                && changed.run().status().ended();
        return listener.test(new Received(event, json)) && !last;
    }
}

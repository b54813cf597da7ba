package dev.slipway.cli.client;

import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ObjectView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StateRequest;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The routes about a stack's state. A change carries a key, so that sending it again after a lost answer is safe. */
public final class StateApi {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Transport transport;

    public StateApi(Transport transport) {
        this.transport = transport;
    }

    /** Whether this is the local server, for which a new stack is given a name. */
    public boolean local() {
        return transport.local();
    }

    /** The state file, with every number as the server wrote it. */
    public JsonNode pull(String stack) {
        ObjectMapper exact =
                Json.configure(new ObjectMapper()).configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);
        exact.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .build());
        return call(new Request("GET", path(stack), Map.of(), null, TIMEOUT), exact::readTree);
    }

    public StateChangeView push(String stack, byte[] file, boolean force, boolean dryRun, @Nullable String pool) {
        String query = "?force=" + force + "&dry_run=" + dryRun + (pool == null ? "" : "&pool=" + Request.escape(pool));
        return change("PUT", path(stack) + query, file);
    }

    public List<String> addresses(String stack) {
        Parser<Page<String>> reader = body -> Json.MAPPER.readValue(body, new TypeReference<Page<String>>() {});
        List<String> addresses = new ArrayList<>();
        String cursor = null;
        do {
            String query = "?limit=1000" + (cursor == null ? "" : "&cursor=" + Request.escape(cursor));
            Page<String> page = call(Request.get(path(stack) + "/addresses" + query), reader);
            addresses.addAll(page.items());
            cursor = page.next();
        } while (cursor != null);
        return addresses;
    }

    public ObjectView object(String stack, String address) {
        return call(
                Request.get(path(stack) + "/object?address=" + Request.escape(address)),
                body -> Json.MAPPER.readValue(body, ObjectView.class));
    }

    public StateChangeView remove(String stack, StateRequest.Remove request) {
        return change("POST", path(stack) + "/remove", Json.bytes(request));
    }

    public StateChangeView move(String stack, StateRequest.Move request) {
        return change("POST", path(stack) + "/move", Json.bytes(request));
    }

    public StateChangeView taint(String stack, boolean taint, StateRequest.Taint request) {
        return change("POST", path(stack) + (taint ? "/taint" : "/untaint"), Json.bytes(request));
    }

    private StateChangeView change(String method, String path, byte[] body) {
        Map<String, String> headers = Map.of(
                "Content-Type",
                "application/json",
                "Idempotency-Key",
                UUID.randomUUID().toString());
        return call(
                new Request(method, path, headers, out -> out.write(body), TIMEOUT),
                answer -> Json.MAPPER.readValue(answer, StateChangeView.class));
    }

    private interface Parser<T> {
        T parse(byte[] body) throws IOException;
    }

    private <T> T call(Request request, Parser<T> reader) {
        byte[] body = transport.call(request, InputStream::readAllBytes);
        try {
            return reader.parse(body);
        } catch (IOException e) {
            throw new CommandException(
                    "The answer from " + transport.access() + " is not what a Slipway server of this version gives.",
                    e);
        }
    }

    private static String path(String stack) {
        return "/v1/stacks/" + Request.escape(stack) + "/state";
    }
}

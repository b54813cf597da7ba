package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Callback;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.gateway.http.Bodies;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Stream;

/** Reads a request for a run, and checks each field by itself. */
final class Requests {
    private static final int MOST_PARALLELISM = 100_000;
    private static final int MOST_ADDRESSES = 10_000;

    private final SizeLimit limit;

    Requests(SizeLimit limit) {
        this.limit = limit;
    }

    RunRequest read(InputStream body) throws IOException {
        RunRequest request = parse(Bodies.read(body, limit), "{\"action\": \"apply\", \"files\": {...}}");
        if (request.action() == null) {
            throw Parameters.bad("The request needs an \"action\": plan, apply or destroy.");
        }
        return request;
    }

    /** A resume needs no field, and so no body. */
    RunRequest readResume(InputStream body) throws IOException {
        byte[] json = Bodies.read(body, limit);
        return parse(json.length == 0 ? "{}".getBytes(UTF_8) : json, "{\"rerun_interrupted\": true}");
    }

    private static RunRequest parse(byte[] json, String example) {
        RunRequest request = Bodies.parse(json, RunRequest.class, example);
        if (request.action() == Action.SERVICES) {
            throw Parameters.bad("\"action\" must be plan, apply or destroy.");
        }
        if (request.parallelism() != null) {
            Parameters.number("parallelism", request.parallelism().toString(), 1, MOST_PARALLELISM);
        }
        if (request.pool() != null) {
            Parameters.name("pool", request.pool());
        }
        if (request.files() != null && request.files().containsValue(null)) {
            throw Parameters.bad("Each of the \"files\" must be a string.");
        }
        if (Stream.of(request.targets(), request.replace())
                .anyMatch(list -> list != null && list.size() > MOST_ADDRESSES)) {
            throw Parameters.bad("\"targets\" and \"replace\" each take at most " + MOST_ADDRESSES + " addresses.");
        }
        Callback callback = request.callback();
        if (callback != null && (callback.url() == null || callback.secret() == null)) {
            throw Parameters.bad("\"callback\" needs a \"url\" and a \"secret\".");
        }
        Caller caller = request.caller();
        if (caller != null
                && (caller.directory() == null
                        || caller.home() == null
                        || caller.environment() == null
                        || caller.environment().containsValue(null))) {
            throw Parameters.bad("\"caller\" needs a \"directory\", a \"home\" and an \"environment\" of strings.");
        }
        return request;
    }
}

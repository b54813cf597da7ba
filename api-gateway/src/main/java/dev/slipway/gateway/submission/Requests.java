package dev.slipway.gateway.submission;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import java.io.IOException;
import java.io.InputStream;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a request strictly, so that no field is ignored. A refusal never quotes a value, which may be a secret. */
final class Requests {
    private static final int MOST_PARALLELISM = 100_000;
    private static final ObjectReader READER = Json.MAPPER
            .readerFor(RunRequest.class)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .with(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

    private final SizeLimit limit;

    Requests(SizeLimit limit) {
        this.limit = limit;
    }

    RunRequest read(InputStream body) throws IOException {
        byte[] json = body.readNBytes((int) Math.min(limit.most() + 1, Integer.MAX_VALUE));
        limit.check(json.length);
        RunRequest request = parse(json);
        if (request == null || request.action() == null) {
            throw Parameters.bad("The request needs an \"action\": plan, apply or destroy.");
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

    private static @Nullable RunRequest parse(byte[] json) {
        try {
            return READER.readValue(json);
        } catch (UnrecognizedPropertyException e) {
            String known = e.getKnownPropertyIds().stream()
                    .map(Object::toString)
                    .sorted()
                    .collect(Collectors.joining(", "));
            throw Parameters.bad(
                    "The request has no field \"" + e.getPropertyName() + "\". The fields are " + known + ".");
        } catch (JsonMappingException e) {
            if (e.getCause() instanceof JsonProcessingException syntax) {
                throw malformed(syntax.getLocation());
            }
            String field = e.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .collect(Collectors.joining("."));
            throw Parameters.bad(
                    switch (field) {
                        case "" ->
                            "The request must be one JSON object, such as {\"action\": \"apply\", \"files\": {...}}.";
                        case "action" -> "\"action\" must be plan, apply or destroy.";
                        default -> "\"" + field + "\" has a value of the wrong type.";
                    });
        } catch (IOException e) {
            throw malformed(e instanceof JsonProcessingException syntax ? syntax.getLocation() : null);
        }
    }

    private static RefusedException malformed(@Nullable JsonLocation at) {
        String place = at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr();
        return Parameters.bad("The request is not valid JSON, or repeats a key" + place + ".");
    }
}

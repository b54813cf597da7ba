package dev.slipway.gateway.http;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.state.RefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a request's body strictly, so that no field is ignored. A refusal never quotes a value, which may be a secret. */
public final class Bodies {
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .with(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .without(DeserializationFeature.ACCEPT_FLOAT_AS_INT);

    private Bodies() {}

    public static byte[] read(InputStream body, SizeLimit limit) throws IOException {
        byte[] bytes = body.readNBytes((int) Math.min(limit.most() + 1, Integer.MAX_VALUE));
        limit.check(bytes.length);
        return bytes;
    }

    /** {@code example} shows the caller what is expected. */
    public static <T> T parse(byte[] json, Class<T> type, String example) {
        String shape = "The request must be one JSON object, such as " + example + ".";
        try {
            return Optional.ofNullable(READER.readValue(json, type)).orElseThrow(() -> Parameters.bad(shape));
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
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw Parameters.bad(
                    switch (field) {
                        case "" -> shape;
                        case "role", "issuers.rules.role" -> "The \"role\" must be viewer, operator or admin.";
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

package dev.slipway.gateway.tfstate;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.SourceText;
import dev.slipway.hcl.value.Numbers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads a state file as shells and editors leave it. A refusal never quotes a value, which may be a secret. */
public final class StateFiles {
    /** Keeps every number as it is written. */
    static final ObjectMapper MAPPER = mapper();

    /** Leaves the serial room to rise, and keeps it exact for any reader of JSON. */
    private static final long LARGEST_SERIAL = 1L << 52;

    /** Enough to tell a state from the files that are mistaken for one. */
    private record Heading(
            @Nullable Integer version,
            long serial,
            @Nullable String encryptedData,
            @Nullable String formatVersion,
            @Nullable JsonNode backend) {}

    private StateFiles() {}

    public static StateFile read(byte[] bytes) {
        String text = decode(bytes);
        if (text.isBlank()) {
            throw invalid("It is empty. \"terraform state pull\" prints nothing where there is no state.");
        }
        Heading heading = parse(text, Heading.class);
        if (heading.encryptedData() != null) {
            throw invalid(
                    "It is encrypted. In its configuration's directory, \"tofu state pull\" prints it in the clear.");
        }
        if (heading.formatVersion() != null) {
            throw invalid("It is the output of \"terraform show -json\". Use that of \"terraform state pull\".");
        }
        if (heading.backend() != null && heading.backend().isObject()) {
            throw invalid(
                    "It holds the settings of a backend, and not the state. \"terraform state pull\" prints the state.");
        }
        if (heading.version() == null) {
            throw invalid("It has no \"version\", so it is not a Terraform state.");
        }
        if (heading.serial() < 0 || heading.serial() > LARGEST_SERIAL) {
            throw invalid("Its serial is not from 0 to " + LARGEST_SERIAL + ".");
        }
        return switch (heading.version()) {
            case StateFile.VERSION -> parse(text, StateFile.class);
            case Version3.VERSION -> parse(text, Version3.class).upgrade();
            case 1, 2 ->
                throw invalid("Its format has version " + heading.version()
                        + ". In its directory, \"tofu state pull\" prints it in version 4.");
            default ->
                throw invalid("Its format has version " + heading.version() + ", and Slipway reads versions 3 and 4.");
        };
    }

    public static RefusedException invalid(String reason) {
        return new RefusedException(422, "invalid_state", "The state file cannot be used. " + reason);
    }

    private static String decode(byte[] bytes) {
        if (bytes.length > 1 && bytes[0] == 'P' && bytes[1] == 'K') {
            throw invalid("It is a saved plan, or some other zip file.");
        }
        try {
            return SourceText.decode("state", bytes);
        } catch (DiagnosticException e) {
            throw invalid(e.diagnostics().getFirst().detail());
        }
    }

    private static <T> T parse(String text, Class<T> type) {
        try {
            return Optional.ofNullable(MAPPER.readValue(text, type))
                    .orElseThrow(() -> invalid("It is not one JSON object."));
        } catch (JsonProcessingException e) {
            JsonProcessingException fault = e.getCause() instanceof JsonProcessingException cause ? cause : e;
            JsonLocation at = fault.getLocation();
            String place = at == null ? "" : ", at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw invalid(
                    switch (fault) {
                        case StreamConstraintsException limit -> "It nests too deeply, or has too long a number.";
                        case JsonMappingException shape when shape.getPath().isEmpty() -> "It is not one JSON object.";
                        case JsonMappingException shape ->
                            "\"" + field(shape) + "\" has a value of the wrong type" + place + ".";
                        default -> "It is not valid JSON, is cut short, or repeats a key" + place + ".";
                    });
        }
    }

    private static String field(JsonMappingException fault) {
        return fault.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(Collectors.joining())
                .substring(1);
    }

    private static ObjectMapper mapper() {
        ObjectMapper mapper = Json.configure(new ObjectMapper())
                .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false)
                .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT);
        mapper.configOverride(List.class).setSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL));
        mapper.getFactory()
                .setStreamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(2 * Numbers.MAX_DIGITS + 2)
                        // Writing has a limit of 1,000, and the file wraps each value in a few levels.
                        .maxNestingDepth(900)
                        .build());
        return mapper;
    }
}

package dev.slipway.configuration.variables;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Position;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds where a JSON variable file sets each variable, which the decoded value does not tell. */
final class JsonProperties {
    private static final JsonFactory PARSERS = new JsonFactory();

    /** As in all of HCL's JSON, a property of this name is a comment. */
    private static final String COMMENT = "//";

    private JsonProperties() {}

    /** Throws a {@link DiagnosticException}, which quotes no value: it may be a secret. */
    static Map<String, SourceRange> places(String file, String text) {
        try (JsonParser parser = PARSERS.createParser(text)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw invalid(
                        "It must hold one JSON object, with a property for each variable.", SourceRange.startOf(file));
            }
            Map<String, SourceRange> places = new LinkedHashMap<>();
            while (parser.nextToken() == JsonToken.FIELD_NAME) {
                String name = Text.normalize(parser.currentName());
                SourceRange place = range(file, parser.currentTokenLocation());
                SourceRange earlier = name.equals(COMMENT) ? null : places.putIfAbsent(name, place);
                if (earlier != null) {
                    throw invalid(Text.quote(name) + " was already set on line " + earlier.line() + ".", place);
                }
                parser.nextToken();
                parser.skipChildren();
            }
            return places;
        } catch (JsonProcessingException e) {
            throw invalid(
                    "It is not valid JSON here. JSON allows no comments, single quotes or trailing commas.",
                    range(file, e.getLocation()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static DiagnosticException invalid(String fault, SourceRange range) {
        return DiagnosticException.error("Invalid variable file", fault, range);
    }

    private static SourceRange range(String file, @Nullable JsonLocation location) {
        if (location == null) {
            return SourceRange.startOf(file);
        }
        Position position = new Position(location.getLineNr(), location.getColumnNr(), (int) location.getCharOffset());
        return new SourceRange(file, position, position);
    }
}

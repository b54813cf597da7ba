package dev.slipway.hcl.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.JsonEOFException;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.syntax.Places;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Reads JSON text into a {@link Json} tree, and throws at the first mistake. No message quotes the text. */
public final class JsonReader {
    // The limits that matter are checked here, where the message can name them.
    private static final JsonFactory PARSERS = JsonFactory.builder()
            .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private final String source;
    private final Places places;
    private final JsonParser parser;
    private final Allowance allowance;

    /** Where the last token ended. Jackson's own locations differ by the kind of token. */
    private int position;

    private JsonReader(String fileName, String source, JsonParser parser, Allowance allowance) {
        this.source = source;
        this.places = Places.inFile(fileName, source);
        this.parser = parser;
        this.allowance = allowance;
    }

    public static Json read(String fileName, String source, Allowance allowance) {
        try (JsonParser parser = PARSERS.createParser(source.toCharArray())) {
            return new JsonReader(fileName, source, parser, allowance).document();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Json document() throws IOException {
        try {
            if (parser.nextToken() == null) {
                throw invalid("The file is empty. With nothing to say, it holds {}.", 0);
            }
            Json root = value(0);
            if (parser.nextToken() != null) {
                throw invalid("The file goes on after its one value has ended.", nextToken());
            }
            return root;
        } catch (JsonEOFException e) {
            throw invalid("The file ends too soon. Is a closing quote or bracket missing?", source.length());
        } catch (JsonProcessingException e) {
            JsonLocation location = e.getLocation();
            throw invalid(
                    "It is not valid JSON here. JSON allows no comments, single quotes, bare words or trailing commas,"
                            + " and no line break or lone backslash in a string.",
                    location == null ? position : Math.clamp(location.getCharOffset(), 0, source.length()));
        }
    }

    private Json value(int depth) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return text();
        }
        allowance.countPart(places, position);
        int start = nextToken();
        if (token.isStructStart()) {
            position = start + 1;
            allowance.checkDepth(depth, places, position);
            return token == JsonToken.START_OBJECT ? members(start, depth + 1) : elements(start, depth + 1);
        }
        String written = parser.getText();
        position = start + written.length();
        SourceRange range = places.range(start, position);
        if (!token.isNumeric()) {
            return new Json.Scalar(token.isBoolean() ? Value.of(parser.getBooleanValue()) : Value.nullValue(), range);
        }
        return new Json.Scalar(
                Value.of(Numbers.parse(written)
                        .orElseThrow(() -> DiagnosticException.error(
                                "Invalid number literal",
                                "A number has at most " + Numbers.MAX_DIGITS + " digits on each side of its point.",
                                range))),
                range);
    }

    private Json members(int start, int depth) throws IOException {
        List<Json.Member> members = new ArrayList<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            Json.Text name = text();
            parser.nextToken();
            members.add(new Json.Member(name, value(depth)));
        }
        return new Json.Members(List.copyOf(members), closed(start));
    }

    private Json elements(int start, int depth) throws IOException {
        List<Json> elements = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            elements.add(value(depth));
        }
        return new Json.Elements(List.copyOf(elements), closed(start));
    }

    private SourceRange closed(int start) {
        position = nextToken() + 1;
        return places.range(start, position);
    }

    private Json.Text text() throws IOException {
        allowance.countPart(places, position);
        String text = parser.getText();
        int first = nextToken() + 1;
        Places inside;
        if (source.indexOf('\\', first, first + text.length()) < 0) {
            position = first + text.length() + 1;
            inside = (start, end) -> places.range(first + start, first + end);
        } else {
            int[] offsets = offsets(first, text.length());
            position = offsets[text.length()] + 1;
            inside = (start, end) -> places.range(offsets[start], offsets[end]);
            text = withoutLoneSurrogates(text);
        }
        return new Json.Text(text, inside, places.range(first - 1, position));
    }

    /** Where each character of a string is written, and then its closing quote. */
    private int[] offsets(int first, int length) {
        int[] offsets = new int[length + 1];
        offsets[0] = first;
        for (int index = 0; index < length; index++) {
            int at = offsets[index];
            offsets[index + 1] = at + (source.charAt(at) != '\\' ? 1 : source.charAt(at + 1) == 'u' ? 6 : 2);
        }
        return offsets;
    }

    /** An escape can spell half a character, which Go reads as the replacement character. */
    private static String withoutLoneSurrogates(String text) {
        StringBuilder whole = new StringBuilder(text.length());
        text.codePoints()
                .forEach(point ->
                        whole.appendCodePoint(Character.getType(point) == Character.SURROGATE ? 0xFFFD : point));
        return whole.toString();
    }

    private int nextToken() {
        int next = position;
        while (next < source.length() && " \t\r\n,:".indexOf(source.charAt(next)) >= 0) {
            next++;
        }
        return next;
    }

    private DiagnosticException invalid(String detail, int offset) {
        return DiagnosticException.error("Invalid JSON", detail, places.range(offset, offset));
    }
}

package dev.slipway.hcl.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reading and writing JSON text, shared by the plain and the lossless forms of a value. */
final class JsonText {
    /** Reads one JSON value, starting at the parser's current token. */
    interface Reader<T> {
        T read(JsonParser parser) throws IOException;
    }

    /** The lossless form spends up to three levels on each level of a value. */
    private static final int MAX_NESTING = 1000;

    /** Holds the factory, so that a program which only writes JSON never loads Jackson. */
    private static final class Parsers {
        static final JsonFactory FACTORY = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxStringLength(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(2 * Numbers.MAX_DIGITS + 2)
                        .maxNestingDepth(MAX_NESTING)
                        .build())
                .build();

        private Parsers() {}
    }

    private JsonText() {}

    /** The error never quotes the text, which may be sensitive. */
    static <T> T read(String text, Reader<T> reader) {
        try (JsonParser parser = Parsers.FACTORY.createParser(text)) {
            if (parser.nextToken() == null) {
                throw new IllegalArgumentException("invalid JSON: the text is empty");
            }
            T result = reader.read(parser);
            if (parser.nextToken() != null) {
                throw new IllegalArgumentException("invalid JSON: more text follows the value");
            }
            return result;
        } catch (StreamConstraintsException e) {
            throw new IllegalArgumentException(
                    "the JSON nests deeper than " + MAX_NESTING + " levels, or has an overlong number");
        } catch (JsonProcessingException e) {
            var place = e.getLocation();
            throw new IllegalArgumentException(
                    place == null
                            ? "invalid JSON"
                            : "invalid JSON at line " + place.getLineNr() + ", column " + place.getColumnNr());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Reads items up to the end of the array that the parser is in. */
    static <T> List<T> readRest(JsonParser parser, Reader<T> reader) throws IOException {
        List<T> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            items.add(reader.read(parser));
        }
        return items;
    }

    static <T> Map<String, T> readObject(JsonParser parser, Reader<T> reader) throws IOException {
        expect(parser.currentToken(), JsonToken.START_OBJECT);
        Map<String, T> entries = new LinkedHashMap<>();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = parser.currentName();
            parser.nextToken();
            entries.put(name, reader.read(parser));
        }
        return entries;
    }

    static void expect(@Nullable JsonToken found, JsonToken expected) {
        if (found != expected) {
            throw new IllegalArgumentException("unexpected JSON: found " + found + " in place of " + expected);
        }
    }

    static <T> void writeArray(Collection<T> items, StringBuilder out, Consumer<T> writer) {
        out.append('[');
        String separator = "";
        for (T item : items) {
            out.append(separator);
            writer.accept(item);
            separator = ",";
        }
        out.append(']');
    }

    static <T> void writeObject(Map<String, T> entries, StringBuilder out, Consumer<T> writer) {
        out.append('{');
        String separator = "";
        for (Map.Entry<String, T> entry : entries.entrySet()) {
            writeString(entry.getKey(), out.append(separator));
            out.append(':');
            writer.accept(entry.getValue());
            separator = ",";
        }
        out.append('}');
    }

    /** Escapes exactly what Terraform escapes, since users hash and compare the result of jsonencode. */
    static void writeString(String text, StringBuilder out) {
        out.append('"');
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            switch (character) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                case '\b' -> out.append("\\b");
                case '\f' -> out.append("\\f");
                default -> {
                    if (character < ' '
                            || character == '<'
                            || character == '>'
                            || character == '&'
                            || character == 0x2028
                            || character == 0x2029) {
                        out.append("\\u").append(HexFormat.of().toHexDigits(character));
                    } else {
                        out.append(character);
                    }
                }
            }
        }
        out.append('"');
    }
}

package dev.slipway.hcl.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Values as plain JSON, as {@code jsonencode} and {@code jsondecode} see them, and types in Terraform's notation. */
public final class ValueJson {
    private ValueJson() {}

    /**
     * Compact JSON with sorted keys. Sensitive content is written in the clear, and infinity as a string.
     *
     * @throws IllegalArgumentException if any part of the value is unknown
     */
    public static String encode(Value value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    /**
     * Arrays become tuples, and objects objects.
     *
     * @throws IllegalArgumentException if the text is not JSON; the message does not quote it
     */
    public static Value decode(String json) {
        return JsonText.read(json, ValueJson::read);
    }

    /** Like {@link #decode(String)}, but first makes sure that the value will be within the limits. */
    public static Value decode(String json, Limits limits) {
        // Each element takes a character, so a short text cannot hold too many.
        if (json.length() > limits.maxElements()) {
            limits.checkTotals(JsonText.read(json, ValueJson::countElements), 0);
        }
        return limits.check(decode(json));
    }

    private static long countElements(JsonParser parser) throws IOException {
        long count = 0;
        while (!parser.getParsingContext().inRoot()) {
            JsonToken token = parser.nextToken();
            count += token.isScalarValue() || token.isStructStart() ? 1 : 0;
        }
        return count;
    }

    /** For instance {@code "string"} or {@code ["list",["object",{"port":"number"}]]}. Defaults are left out. */
    public static String encodeType(Type type) {
        StringBuilder out = new StringBuilder();
        writeType(type, out);
        return out.toString();
    }

    /** The reverse of {@link #encodeType}. Throws {@link IllegalArgumentException} for any other text. */
    public static Type decodeType(String json) {
        return JsonText.read(json, ValueJson::readType);
    }

    static void write(Value value, StringBuilder out) {
        switch (value) {
            case StringValue string -> JsonText.writeString(string.value(), out);
            case NumberValue number
            when Numbers.isInfinite(number.value()) -> JsonText.writeString(Numbers.text(number.value()), out);
            case NumberValue number -> out.append(number.value().toPlainString());
            case BoolValue bool -> out.append(bool.value());
            case NullValue absent -> out.append("null");
            case UnknownValue unknown -> throw new IllegalArgumentException("An unknown value has no JSON form");
            case SequenceValue sequence ->
                JsonText.writeArray(sequence.elements(), out, element -> write(element, out));
            case MappingValue mapping ->
                JsonText.writeObject(mapping.attributes(), out, element -> write(element, out));
        }
    }

    static Value read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_STRING -> Value.of(parser.getText());
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT ->
                Value.of(Numbers.parse(parser.getText())
                        .orElseThrow(() -> new IllegalArgumentException(
                                "a number in the JSON has more than " + Numbers.MAX_DIGITS + " digits")));
            case VALUE_TRUE -> Value.of(true);
            case VALUE_FALSE -> Value.of(false);
            case VALUE_NULL -> Value.nullValue();
            case START_ARRAY -> Value.tuple(JsonText.readRest(parser, ValueJson::read));
            default -> Value.object(JsonText.readObject(parser, ValueJson::read));
        };
    }

    static void writeType(Type type, StringBuilder out) {
        switch (type) {
            case Type.Primitive primitive ->
                JsonText.writeString(Types.isDynamic(type) ? "dynamic" : primitive.toString(), out);
            case Type.ListType list -> writeType(list.element(), out.append("[\"list\","));
            case Type.SetType set -> writeType(set.element(), out.append("[\"set\","));
            case Type.MapType map -> writeType(map.element(), out.append("[\"map\","));
            case Type.TupleType tuple ->
                JsonText.writeArray(tuple.elements(), out.append("[\"tuple\","), part -> writeType(part, out));
            case Type.ObjectType object -> {
                JsonText.writeObject(object.attributes(), out.append("[\"object\","), part -> writeType(part, out));
                if (!object.optional().isEmpty()) {
                    JsonText.writeArray(
                            new TreeSet<>(object.optional()), out.append(','), name -> JsonText.writeString(name, out));
                }
            }
        }
        if (!(type instanceof Type.Primitive)) {
            out.append(']');
        }
    }

    static Type readType(JsonParser parser) throws IOException {
        if (parser.currentToken() == JsonToken.VALUE_STRING) {
            return switch (parser.getText()) {
                case "string" -> Type.STRING;
                case "number" -> Type.NUMBER;
                case "bool" -> Type.BOOL;
                case "dynamic" -> Type.DYNAMIC;
                default -> throw new IllegalArgumentException("unknown primitive type in JSON");
            };
        }
        JsonText.expect(parser.currentToken(), JsonToken.START_ARRAY);
        JsonText.expect(parser.nextToken(), JsonToken.VALUE_STRING);
        String kind = parser.getText();
        parser.nextToken();
        Type type = switch (kind) {
            case "list" -> Type.list(readType(parser));
            case "set" -> Type.set(readType(parser));
            case "map" -> Type.map(readType(parser));
            case "tuple" -> {
                JsonText.expect(parser.currentToken(), JsonToken.START_ARRAY);
                yield Type.tuple(JsonText.readRest(parser, ValueJson::readType));
            }
            case "object" -> Type.object(JsonText.readObject(parser, ValueJson::readType));
            default -> throw new IllegalArgumentException("unknown kind of type in JSON");
        };
        if (parser.nextToken() == JsonToken.START_ARRAY && type instanceof Type.ObjectType object) {
            type = new Type.ObjectType(
                    object.attributes(), Set.copyOf(JsonText.readRest(parser, JsonParser::getText)), Map.of());
            parser.nextToken();
        }
        JsonText.expect(parser.currentToken(), JsonToken.END_ARRAY);
        return type;
    }
}

package dev.slipway.hcl.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.List;

/**
 * The stored form of a value: JSON that keeps types, unknowns and sensitive marks. Databases hold this text, so the
 * format may gain tags but must never change the meaning of one.
 *
 * <pre>
 * "a"   1.5   true   null     string, number (no exponent), bool, null without a type
 * {"name": V, ...}            object
 * ["t", V, ...]               tuple
 * ["l", T, V, ...]            list of T
 * ["s", T, V, ...]            set of T
 * ["m", T, {"key": V, ...}]   map of T
 * ["n", T]                    null of type T
 * ["u", T]                    unknown of type T
 * ["u", T, B, S, N, N]        the same, with a refinement: not null, prefix, least and most
 * ["i", 1]   ["i", -1]        the infinite numbers
 * ["!", V]                    V, marked sensitive
 * </pre>
 *
 * <p>T is a type as {@link ValueJson#encodeType} writes it. There is no white space, and keys and sets are sorted, so
 * equal values with equal marks give equal text. Sensitive content is in the clear: encrypt the text.
 */
public final class ValueCodec {
    private ValueCodec() {}

    public static String encode(Value value) {
        StringBuilder out = new StringBuilder();
        write(value, out);
        return out.toString();
    }

    /** Throws {@link IllegalArgumentException} for text that {@link #encode} did not write. */
    public static Value decode(String text) {
        return JsonText.read(text, ValueCodec::read);
    }

    private static void write(Value value, StringBuilder out) {
        if (value.isSensitive()) {
            write(value.unmark(), out.append("[\"!\","));
            out.append(']');
            return;
        }
        switch (value) {
            case ObjectValue object -> writeEntries(object, out);
            case TupleValue tuple -> writeRest(tuple, out.append("[\"t\""));
            case ListValue list -> writeRest(list, open('l', list.elementType(), out));
            case SetValue set -> writeRest(set, open('s', set.elementType(), out));
            case MapValue map -> {
                writeEntries(map, open('m', map.elementType(), out).append(','));
                out.append(']');
            }
            case UnknownValue unknown -> writeRest(parts(unknown.refinement()), open('u', unknown.type(), out));
            case NumberValue number
            when Numbers.isInfinite(number.value()) ->
                out.append("[\"i\",").append(number.value().signum()).append(']');
            case NullValue absent
            when !Types.isDynamic(absent.type()) ->
                open('n', absent.type(), out).append(']');
            default -> ValueJson.write(value, out);
        }
    }

    private static StringBuilder open(char tag, Type type, StringBuilder out) {
        ValueJson.writeType(type, out.append("[\"").append(tag).append("\","));
        return out;
    }

    private static void writeEntries(Value mapping, StringBuilder out) {
        JsonText.writeObject(mapping.attributes(), out, element -> write(element, out));
    }

    private static void writeRest(Value sequence, StringBuilder out) {
        for (Value element : sequence.elements()) {
            write(element, out.append(','));
        }
        out.append(']');
    }

    private static Value read(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> Value.object(JsonText.readObject(parser, ValueCodec::read));
            case START_ARRAY -> readTagged(parser);
            default -> ValueJson.read(parser);
        };
    }

    private static Value readTagged(JsonParser parser) throws IOException {
        JsonText.expect(parser.nextToken(), JsonToken.VALUE_STRING);
        return switch (parser.getText()) {
            case "t" -> Value.tuple(JsonText.readRest(parser, ValueCodec::read));
            case "l" -> Value.list(ValueJson.readType(next(parser)), JsonText.readRest(parser, ValueCodec::read));
            case "s" -> Value.set(ValueJson.readType(next(parser)), JsonText.readRest(parser, ValueCodec::read));
            case "m" ->
                close(
                        Value.map(
                                ValueJson.readType(next(parser)), JsonText.readObject(next(parser), ValueCodec::read)),
                        parser);
            case "n" -> close(Value.nullOf(ValueJson.readType(next(parser))), parser);
            case "u" ->
                Value.unknown(
                        ValueJson.readType(next(parser)), refinement(JsonText.readRest(parser, ValueCodec::read)));
            case "i" -> close(Value.of(Numbers.infinity(next(parser).getIntValue())), parser);
            case "!" -> close(read(next(parser)).markSensitive(), parser);
            default -> throw new IllegalArgumentException("unknown tag in an encoded value");
        };
    }

    private static Value parts(Refinement refinement) {
        return Value.tuple(
                refinement.equals(Refinement.NONE)
                        ? List.of()
                        : List.of(
                                Value.of(refinement.notNull()),
                                Value.of(refinement.prefix()),
                                Value.of(refinement.bounds().least()),
                                Value.of(refinement.bounds().most())));
    }

    private static Refinement refinement(List<Value> parts) {
        if (parts.isEmpty()) {
            return Refinement.NONE;
        }
        if (parts.size() == 4
                && parts.get(0) instanceof BoolValue notNull
                && parts.get(1) instanceof StringValue prefix
                && parts.get(2) instanceof NumberValue least
                && parts.get(3) instanceof NumberValue most) {
            return new Refinement(notNull.value(), prefix.value(), new Bounds(least.value(), most.value()));
        }
        throw new IllegalArgumentException("malformed refinement in an encoded value");
    }

    private static JsonParser next(JsonParser parser) throws IOException {
        parser.nextToken();
        return parser;
    }

    private static Value close(Value value, JsonParser parser) throws IOException {
        JsonText.expect(parser.nextToken(), JsonToken.END_ARRAY);
        return value;
    }
}

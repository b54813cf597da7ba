package dev.slipway.hcl.function;

import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** {@code format} and {@code formatlist}. */
final class Formatting {
    private Formatting() {}

    static Value format(Arguments arguments) {
        arguments.context().spend((long) Steps.CALL * arguments.size());
        return Value.of(apply(arguments.string(0), arguments.from(1), arguments.limits()));
    }

    static Value formatList(Arguments arguments) {
        int length = -1;
        for (int i = 1; i < arguments.size(); i++) {
            Value value = arguments.get(i);
            if (value instanceof SetValue
                    ? !value.isWhollyKnown()
                    : !value.isKnown() && (Types.isDynamic(value.type()) || Types.isSequence(value.type()))) {
                return Value.unknownNotNull(Type.list(Type.STRING));
            }
            if (value instanceof SequenceValue) {
                if (length >= 0 && value.elements().size() != length) {
                    throw new FunctionException(i, "its length differs from that of an earlier list");
                }
                length = value.elements().size();
            }
        }
        List<Value> results = new ArrayList<>();
        long textLength = 0;
        for (int i = 0; i < (length < 0 ? 1 : length); i++) {
            int row = i;
            List<Value> values = arguments.from(1).stream()
                    .map(value ->
                            value instanceof SequenceValue ? value.elements().get(row) : value)
                    .toList();
            results.add(
                    values.stream().allMatch(Value::isWhollyKnown)
                            ? Value.of(apply(arguments.string(0), values, arguments.limits()))
                            : Value.unknownNotNull(Type.STRING));
            arguments.context().spend(Steps.CALL + Steps.making(results.getLast()));
            textLength += results.getLast().textLength();
            arguments.limits().checkTotals(results.size(), textLength);
        }
        return Value.list(Type.STRING, results);
    }

    private static String apply(String format, List<Value> values, Limits limits) {
        StringBuilder result = new StringBuilder();
        int position = 0;
        int last = 0;
        int highest = 0;
        for (int percent = format.indexOf('%'); percent >= 0; percent = format.indexOf('%', position)) {
            result.append(format, position, percent);
            if (format.startsWith("%%", percent)) {
                result.append('%');
                position = percent + 2;
                continue;
            }
            FormatVerb verb = FormatVerb.parse(format, percent);
            last = verb.argument() > 0 ? verb.argument() : last + 1;
            highest = Math.max(highest, last);
            if (last > values.size()) {
                throw new FunctionException("the verb at offset " + percent + " needs value " + last
                        + ", but there are only " + values.size());
            }
            limits.checkStringLength((long) result.length() + Math.max(verb.width(), verb.precision()));
            result.append(render(verb, values.get(last - 1), last, limits));
            position = verb.end();
        }
        if (highest < values.size()) {
            throw new FunctionException(highest + 1, "no verb in the format string uses it");
        }
        return result.append(format, position, format.length()).toString();
    }

    private static String render(FormatVerb verb, Value value, int position, Limits limits) {
        if (value.isNull() && verb.letter() != 'v') {
            throw new FunctionException(position, "only %v can format a null");
        }
        try {
            return switch (verb.letter()) {
                case 'v' -> pad(verb, natural(verb, value, limits));
                case 't' -> String.valueOf(Conversions.convert(value, Type.BOOL).asBoolean());
                case 's' -> pad(verb, truncated(verb, value));
                case 'q' -> pad(verb, EncodingFunctions.json(Value.of(truncated(verb, value)), limits));
                case 'b', 'd', 'o', 'x', 'X' -> {
                    BigDecimal number = Conversions.convert(value, Type.NUMBER).asNumber();
                    if (number.scale() != 0) {
                        throw new FunctionException(position, "%" + verb.letter() + " needs a whole number");
                    }
                    yield NumberFormatting.integer(verb, number.toBigIntegerExact());
                }
                default ->
                    NumberFormatting.fraction(
                            verb, Conversions.convert(value, Type.NUMBER).asNumber());
            };
        } catch (ConversionException e) {
            throw new FunctionException(position, "%" + verb.letter() + " cannot format it: " + e.reason());
        }
    }

    private static String natural(FormatVerb verb, Value value, Limits limits) {
        return switch (value) {
            case StringValue string when !verb.has('#') -> string.value();
            case NumberValue number when !verb.has('#') -> NumberFormatting.shortest(number.value());
            default -> EncodingFunctions.json(value, limits);
        };
    }

    private static String truncated(FormatVerb verb, Value value) {
        String text = Conversions.convert(value, Type.STRING).asString();
        return verb.precision() > 0 ? Graphemes.slice(text, 0, verb.precision()) : text;
    }

    private static String pad(FormatVerb verb, String text) {
        if (verb.width() == 0) {
            return text;
        }
        String padding = (verb.has('0') ? "0" : " ").repeat(Math.max(0, verb.width() - Graphemes.count(text)));
        return verb.has('-') ? text + padding : padding + text;
    }
}

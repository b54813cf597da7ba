package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.TupleValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The converted arguments of one call. With {@code secret}, error messages must not quote them. */
record Arguments(List<Value> values, CallContext context, boolean secret) {
    private static final int LONGEST_QUOTE = 200;

    int size() {
        return values.size();
    }

    Value get(int position) {
        return values.get(position);
    }

    List<Value> from(int position) {
        return values.subList(position, values.size());
    }

    Limits limits() {
        return context.limits();
    }

    String string(int position) {
        return get(position).asString();
    }

    byte[] utf8(int position) {
        return string(position).getBytes(StandardCharsets.UTF_8);
    }

    BigDecimal number(int position) {
        return get(position).asNumber();
    }

    BigInteger whole(int position) {
        if (number(position).scale() != 0) {
            throw new FunctionException(position, "a whole number is required");
        }
        return number(position).toBigIntegerExact();
    }

    /** A whole number, moved to the nearest {@code int} if it is beyond that range. */
    int clampedInt(int position) {
        return Math.clamp(wholeLong(position), -Integer.MAX_VALUE, Integer.MAX_VALUE);
    }

    long wholeLong(int position) {
        BigInteger whole = whole(position);
        if (whole.bitLength() >= Long.SIZE) {
            throw new FunctionException(position, "a whole number that fits in 64 bits is required");
        }
        return whole.longValueExact();
    }

    /** The elements of a list of strings. */
    List<String> strings(int position) {
        List<Value> elements = get(position).elements();
        if (elements.stream().anyMatch(Value::isNull)) {
            throw new FunctionException(position, "no element may be null");
        }
        return elements.stream().map(Value::asString).toList();
    }

    /** The elements of a list or tuple. */
    List<Value> ordered(int position) {
        Value value = get(position);
        if (value instanceof ListValue || value instanceof TupleValue) {
            return value.elements();
        }
        throw wrongType(
                position, value instanceof SetValue ? "a list or tuple (tolist() makes one)" : "a list or tuple");
    }

    /** The elements of a list, set or tuple. */
    List<Value> sequence(int position) {
        if (get(position) instanceof SequenceValue sequence) {
            return sequence.elements();
        }
        throw wrongType(position, "a list, set or tuple");
    }

    /** The entries of a map or object. */
    Map<String, Value> mapping(int position) {
        if (get(position) instanceof MappingValue mapping) {
            return mapping.attributes();
        }
        throw wrongType(position, "a map or object");
    }

    /** Whether any argument is itself marked, leaving aside marks further in. */
    boolean anyMarked() {
        return values.stream().anyMatch(Value::isSensitive);
    }

    FunctionException wrongType(int position, String wanted) {
        return new FunctionException(
                position,
                wanted + " is required, but have "
                        + (get(position).isNull()
                                ? "null"
                                : get(position).type().friendlyName()));
    }

    /** Text from the arguments, made fit for an error message. */
    String quote(String text) {
        return secret
                ? ValueFormatter.SENSITIVE
                : Text.quote(text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text);
    }

    /** A library's explanation to append to a message, unless it could reveal a secret. */
    String explain(@Nullable String explanation) {
        return secret || explanation == null ? "" : ": " + explanation.strip();
    }
}

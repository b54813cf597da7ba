package dev.slipway.hcl.value;

import java.util.List;

/** The language's {@code ==}, which unlike {@link Object#equals} may not know the answer yet. */
public final class Equality {
    private Equality() {}

    /** A bool, unknown if the answer depends on an unknown, and sensitive if either side holds anything sensitive. */
    public static Value test(Value left, Value right) {
        return compare(left, right).markSensitiveIf(left.containsSensitive() || right.containsSensitive());
    }

    private static Value compare(Value left, Value right) {
        if (!left.isKnown() || !right.isKnown()) {
            boolean neverEqual =
                    left.isKnown() != right.isKnown() && !left.isNull() && !right.isNull() && typesDiffer(left, right);
            return neverEqual ? Value.of(false) : Value.unknown(Type.BOOL);
        }
        if (left.isNull() || right.isNull()) {
            return Value.of(left.isNull() && right.isNull());
        }
        if (left.isWhollyKnown() && right.isWhollyKnown()) {
            return Value.of(left.equals(right));
        }
        if (left.getClass() != right.getClass() || typesDiffer(left, right)) {
            return Value.of(false);
        }
        if (left instanceof SetValue) {
            return Value.unknown(Type.BOOL);
        }
        if (left instanceof SequenceValue) {
            return compareInOrder(left.elements(), right.elements());
        }
        return left.attributes().keySet().equals(right.attributes().keySet())
                ? compareInOrder(
                        List.copyOf(left.attributes().values()),
                        List.copyOf(right.attributes().values()))
                : Value.of(false);
    }

    private static boolean typesDiffer(Value left, Value right) {
        return !left.type().equals(right.type())
                && !Types.containsDynamic(left.type())
                && !Types.containsDynamic(right.type());
    }

    private static Value compareInOrder(List<Value> left, List<Value> right) {
        if (left.size() != right.size()) {
            return Value.of(false);
        }
        for (int i = 0; i < left.size(); i++) {
            Value equal = compare(left.get(i), right.get(i));
            if (!equal.isKnown() || !equal.asBoolean()) {
                return equal;
            }
        }
        return Value.of(true);
    }
}

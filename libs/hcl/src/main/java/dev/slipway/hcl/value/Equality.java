package dev.slipway.hcl.value;

import java.util.List;

/** The language's {@code ==}, which unlike {@link Object#equals} may not know the answer yet. */
public final class Equality {
    private static final Value UNDECIDED = Value.unknownNotNull(Type.BOOL);

    private Equality() {}

    /** A bool, unknown if the answer depends on an unknown, and sensitive if either side holds anything sensitive. */
    public static Value test(Value left, Value right) {
        return compare(left, right).markSensitiveIf(left.containsSensitive() || right.containsSensitive());
    }

    private static Value compare(Value left, Value right) {
        if (!left.isKnown() || !right.isKnown()) {
            return excludes(left, right) || excludes(right, left) ? Value.of(false) : UNDECIDED;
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
            return Bounds.ofLength(left).overlaps(Bounds.ofLength(right)) ? UNDECIDED : Value.of(false);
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

    /** Whether {@code value} is an unknown that cannot turn out to be {@code other}. */
    private static boolean excludes(Value value, Value other) {
        return value instanceof UnknownValue unknown
                && other.isKnown()
                && ((!other.isNull() && typesDiffer(value, other))
                        || !unknown.refinement().admits(other));
    }

    private static boolean typesDiffer(Value left, Value right) {
        return !Types.mayBeSame(left.type(), right.type());
    }

    private static Value compareInOrder(List<Value> left, List<Value> right) {
        if (left.size() != right.size()) {
            return Value.of(false);
        }
        boolean known = true;
        for (int i = 0; i < left.size(); i++) {
            Value equal = compare(left.get(i), right.get(i));
            if (equal.isKnown() && !equal.asBoolean()) {
                return equal;
            }
            known &= equal.isKnown();
        }
        return known ? Value.of(true) : UNDECIDED;
    }
}

package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;

/** The least and the most that a number or a length can be. Both ends are included, and either may be infinite. */
public record Bounds(BigDecimal least, BigDecimal most) {
    public static final Bounds NONE = new Bounds(Numbers.INFINITY.negate(), Numbers.INFINITY);
    public static final Bounds NOT_NEGATIVE = atLeast(0);

    public static Bounds between(long least, long most) {
        return new Bounds(BigDecimal.valueOf(least), BigDecimal.valueOf(most));
    }

    public static Bounds atLeast(long least) {
        return new Bounds(BigDecimal.valueOf(least), Numbers.INFINITY);
    }

    /** The bounds of a number, known or not. */
    public static Bounds of(Value number) {
        return number instanceof NumberValue known
                ? new Bounds(known.value(), known.value())
                : Refinement.of(number).bounds();
    }

    /** How many elements or attributes a value has, known or not. */
    public static Bounds ofLength(Value value) {
        if (value instanceof SequenceValue || value instanceof MappingValue) {
            int size = value instanceof SequenceValue
                    ? value.elements().size()
                    : value.attributes().size();
            // A set's unknown elements may turn out to be equal to others.
            return between(value instanceof SetValue && !value.isWhollyKnown() ? 1 : size, size);
        }
        if (value.type() instanceof Type.TupleType || value.type() instanceof Type.ObjectType) {
            int size = Types.parts(value.type()).size();
            return between(size, size);
        }
        Bounds given =
                value instanceof UnknownValue unknown ? unknown.refinement().bounds() : NONE;
        return new Bounds(given.least.max(BigDecimal.ZERO), given.most);
    }

    public boolean isExact() {
        return least.compareTo(most) == 0;
    }

    public boolean overlaps(Bounds other) {
        return least.compareTo(other.most) <= 0 && other.least.compareTo(most) <= 0;
    }

    public Bounds union(Bounds other) {
        return new Bounds(least.min(other.least), most.max(other.most));
    }

    /** The bounds of a sum, a difference or a product, whose extremes come from the operands' extremes. */
    public Bounds combine(Bounds other, BinaryOperator<BigDecimal> operation) {
        try {
            List<BigDecimal> corners = List.of(
                    operation.apply(least, other.least),
                    operation.apply(least, other.most),
                    operation.apply(most, other.least),
                    operation.apply(most, other.most));
            return new Bounds(Collections.min(corners), Collections.max(corners));
        } catch (ArithmeticException e) {
            // One corner has no result, as with zero times infinity.
            return NONE;
        }
    }

    /** The bounds of a length once duplicates have gone. */
    public Bounds withoutDuplicates() {
        return new Bounds(least.min(BigDecimal.ONE), most);
    }
}

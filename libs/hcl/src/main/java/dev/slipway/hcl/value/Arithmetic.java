package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/**
 * Arithmetic that rounds to 512 bits as Terraform does, so that {@code ceil(count * 0.62)} gives the same number of
 * machines. A number is held as the shortest decimal that stands for its binary form.
 */
public final class Arithmetic {
    private static final int EXACT_DIGITS = 150;
    private static final int STEPS_PER_ROUNDING = 100;

    private Arithmetic() {}

    public static BigDecimal add(BigDecimal left, BigDecimal right) {
        if (isFinite(left, right)) {
            return apply(left, right, BigDecimal::add, Binary::add);
        }
        if (left.compareTo(right.negate()) == 0) {
            throw new ArithmeticException("infinity cannot be taken from infinity");
        }
        return Numbers.isInfinite(left) ? left : right;
    }

    public static BigDecimal subtract(BigDecimal left, BigDecimal right) {
        return add(left, right.negate());
    }

    public static BigDecimal multiply(BigDecimal left, BigDecimal right) {
        if (isFinite(left, right)) {
            return apply(left, right, BigDecimal::multiply, Binary::multiply);
        }
        if (left.signum() == 0 || right.signum() == 0) {
            throw new ArithmeticException("infinity cannot be multiplied by zero");
        }
        return Numbers.infinity(left.signum() * right.signum());
    }

    /** A zero divisor gives infinity, unless both are zero. */
    public static BigDecimal divide(BigDecimal left, BigDecimal right) {
        if ((left.signum() == 0 && right.signum() == 0) || (Numbers.isInfinite(left) && Numbers.isInfinite(right))) {
            throw new ArithmeticException("zero cannot be divided by zero, nor infinity by infinity");
        }
        if (right.signum() == 0 || Numbers.isInfinite(left)) {
            return Numbers.infinity(right.signum() < 0 ? -left.signum() : left.signum());
        }
        if (Numbers.isInfinite(right)) {
            return BigDecimal.ZERO;
        }
        if (isShort(left) && isShort(right) && remainder(left, right).signum() == 0) {
            return new BigDecimal(left.toBigInteger().divide(right.toBigInteger()));
        }
        return round(left, right, Binary::divide);
    }

    /** The result has the sign of {@code left}, and is {@code left} itself for a zero divisor. */
    public static BigDecimal remainder(BigDecimal left, BigDecimal right) {
        if (right.signum() == 0) {
            return left;
        }
        if (!isFinite(left, right)) {
            throw new ArithmeticException("infinity has no remainder");
        }
        return isShort(left) && isShort(right)
                ? new BigDecimal(left.toBigInteger().remainder(right.toBigInteger()))
                : subtract(left, multiply(right, divide(left, right).setScale(0, RoundingMode.DOWN)));
    }

    /** The nearest 512-bit binary number, which is what Terraform holds. It decides how a decimal tie rounds. */
    public static BigDecimal toBinary(BigDecimal number) {
        return Binary.of(number).exact();
    }

    /** What it costs, against the limit on steps, to have this number as an operand or a result. */
    public static long steps(BigDecimal number) {
        long digits = Math.max(number.precision(), number.scale());
        return isShort(number) ? 0 : STEPS_PER_ROUNDING + digits * digits / 1000;
    }

    private static BigDecimal apply(
            BigDecimal left, BigDecimal right, BinaryOperator<BigDecimal> exactly, BinaryOperator<Binary> rounding) {
        if (isShort(left) && isShort(right)) {
            BigDecimal exact = exactly.apply(left, right);
            if (isShort(exact)) {
                return exact;
            }
        }
        return round(left, right, rounding);
    }

    private static BigDecimal round(BigDecimal left, BigDecimal right, BinaryOperator<Binary> operation) {
        return Numbers.normalize(
                operation.apply(Binary.of(left), Binary.of(right)).shortest());
    }

    private static boolean isFinite(BigDecimal left, BigDecimal right) {
        return !Numbers.isInfinite(left) && !Numbers.isInfinite(right);
    }

    /** Whole numbers of this size fit in the bits, so they need no rounding. */
    private static boolean isShort(BigDecimal number) {
        return number.scale() == 0 && number.precision() <= EXACT_DIGITS;
    }
}

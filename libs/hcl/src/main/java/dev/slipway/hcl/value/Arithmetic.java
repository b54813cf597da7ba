package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.function.BinaryOperator;

/**
 * Arithmetic that rounds to 512 bits as Terraform does, so that {@code ceil(count * 0.62)} gives the same number of
 * machines. A number is held as the shortest decimal that stands for its binary form.
 */
public final class Arithmetic {
    private static final int EXACT_DIGITS = 150;
    private static final int BITS = 512;

    private Arithmetic() {}

    public static BigDecimal add(BigDecimal left, BigDecimal right) {
        if (isFinite(left, right)) {
            return apply(left, right, BigDecimal::add);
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
            return apply(left, right, BigDecimal::multiply);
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
        if (isShort(left) && isShort(right) && left.remainder(right).signum() == 0) {
            return left.divideToIntegralValue(right);
        }
        return shortest(nearestBinary(toBinary(left), toBinary(right)));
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
                ? left.remainder(right)
                : subtract(left, multiply(right, divide(left, right).setScale(0, RoundingMode.DOWN)));
    }

    /** The nearest 512-bit binary number, which is what Terraform holds. It decides how a decimal tie rounds. */
    public static BigDecimal toBinary(BigDecimal number) {
        return nearestBinary(number, BigDecimal.ONE);
    }

    private static BigDecimal apply(BigDecimal left, BigDecimal right, BinaryOperator<BigDecimal> operation) {
        BigDecimal exact = operation.apply(left, right);
        if (isShort(left) && isShort(right) && isShort(exact)) {
            return exact;
        }
        return shortest(toBinary(operation.apply(toBinary(left), toBinary(right))));
    }

    private static boolean isFinite(BigDecimal left, BigDecimal right) {
        return !Numbers.isInfinite(left) && !Numbers.isInfinite(right);
    }

    /** Whole numbers of this size fit in the bits, so they need no rounding. */
    private static boolean isShort(BigDecimal number) {
        return number.scale() == 0 && number.precision() <= EXACT_DIGITS;
    }

    private static BigDecimal nearestBinary(BigDecimal dividend, BigDecimal divisor) {
        int scale = Math.max(dividend.scale(), divisor.scale());
        BigInteger top = dividend.abs().movePointRight(scale).toBigIntegerExact();
        BigInteger bottom = divisor.abs().movePointRight(scale).toBigIntegerExact();
        int shift = BITS - (top.bitLength() - bottom.bitLength());
        BigInteger mantissa = shiftedQuotient(top, bottom, shift);
        if (mantissa.bitLength() > BITS) {
            shift--;
            mantissa = shiftedQuotient(top, bottom, shift);
        }
        BigDecimal magnitude = shift <= 0
                ? new BigDecimal(mantissa.shiftLeft(-shift))
                : new BigDecimal(mantissa.multiply(BigInteger.valueOf(5).pow(shift)), shift);
        return dividend.signum() == divisor.signum() ? magnitude : magnitude.negate();
    }

    private static BigInteger shiftedQuotient(BigInteger top, BigInteger bottom, int shift) {
        return new BigDecimal(top.shiftLeft(Math.max(shift, 0)))
                .divide(new BigDecimal(bottom.shiftLeft(Math.max(-shift, 0))), 0, RoundingMode.HALF_EVEN)
                .toBigIntegerExact();
    }

    /** The shortest decimal that stands for this binary number and no other. */
    private static BigDecimal shortest(BigDecimal binary) {
        for (int digits = EXACT_DIGITS + 3; ; digits++) {
            BigDecimal candidate = binary.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (toBinary(candidate).compareTo(binary) == 0) {
                return Numbers.normalize(candidate);
            }
        }
    }
}

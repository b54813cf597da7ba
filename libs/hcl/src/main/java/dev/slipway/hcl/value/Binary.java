package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.Stream;

/** A number as Terraform holds it: {@code mantissa * 2^exponent}, with 512 bits in the mantissa. */
record Binary(BigInteger mantissa, int exponent) {
    private static final int BITS = 512;

    /** Up to this many digits, every decimal has a binary form of its own. */
    private static final int DISTINCT_DIGITS = 153;

    private static final int FEW_DIGITS = 17;
    private static final double DIGITS_PER_BIT = Math.log10(2);
    private static final List<BigInteger> POWERS_OF_TEN = Stream.iterate(BigInteger.ONE, BigInteger.TEN::multiply)
            .limit(2 * DISTINCT_DIGITS)
            .toList();

    static Binary of(BigDecimal number) {
        return nearest(number.unscaledValue().multiply(powerOfTen(-number.scale())), powerOfTen(number.scale()), 0);
    }

    Binary add(Binary other) {
        int least = Math.min(exponent, other.exponent);
        return nearest(
                mantissa.shiftLeft(exponent - least).add(other.mantissa.shiftLeft(other.exponent - least)),
                BigInteger.ONE,
                least);
    }

    Binary multiply(Binary other) {
        return nearest(mantissa.multiply(other.mantissa), BigInteger.ONE, exponent + other.exponent);
    }

    Binary divide(Binary other) {
        return nearest(mantissa, other.mantissa, exponent - other.exponent);
    }

    /** Every digit of this number. */
    BigDecimal exact() {
        return exponent >= 0
                ? new BigDecimal(mantissa.shiftLeft(exponent))
                : new BigDecimal(mantissa.multiply(BigInteger.valueOf(5).pow(-exponent)), -exponent);
    }

    /** The shortest decimal that stands for this binary number and no other. */
    BigDecimal shortest() {
        if (mantissa.signum() == 0) {
            return BigDecimal.ZERO;
        }
        // This may be one too few, which only adds a round.
        int wholeDigits = (int) Math.floor((BITS - 1 + exponent) * DIGITS_PER_BIT) + 1;
        BigInteger magnitude = mantissa.abs();
        boolean powerOfTwo = magnitude.bitCount() == 1;
        for (int digits = FEW_DIGITS; ; digits = Math.max(digits + 1, DISTINCT_DIGITS - 1)) {
            int scale = digits - wholeDigits;
            BigInteger unit = powerOfTen(scale).shiftLeft(Math.max(exponent, 0));
            BigInteger bottom = powerOfTen(-scale).shiftLeft(Math.max(-exponent, 0));
            BigInteger top = magnitude.multiply(unit);
            BigInteger candidate = roundedQuotient(top, bottom);
            BigInteger error = candidate.multiply(bottom).subtract(top);
            // The binary number below a power of two is half as far away as the one above.
            int closeness = error.abs()
                    .shiftLeft(powerOfTwo && error.signum() < 0 ? 2 : 1)
                    .compareTo(unit);
            if (closeness < 0 || (closeness == 0 && !magnitude.testBit(0))) {
                return new BigDecimal(mantissa.signum() < 0 ? candidate.negate() : candidate, scale);
            }
        }
    }

    /** Rounds {@code dividend / divisor * 2^exponent}. */
    private static Binary nearest(BigInteger dividend, BigInteger divisor, int exponent) {
        if (dividend.signum() == 0) {
            return new Binary(BigInteger.ZERO, 0);
        }
        BigInteger top = dividend.abs();
        BigInteger bottom = divisor.abs();
        int excess = top.bitLength() - bottom.bitLength();
        int shift = BITS
                - excess
                - (top.shiftLeft(Math.max(-excess, 0)).compareTo(bottom.shiftLeft(Math.max(excess, 0))) >= 0 ? 1 : 0);
        BigInteger rounded = roundedQuotient(top.shiftLeft(Math.max(shift, 0)), bottom.shiftLeft(Math.max(-shift, 0)));
        int carry = rounded.bitLength() - BITS;
        BigInteger magnitude = rounded.shiftRight(carry);
        return new Binary(
                dividend.signum() == divisor.signum() ? magnitude : magnitude.negate(), exponent - shift + carry);
    }

    /** A tie goes to the even number. */
    private static BigInteger roundedQuotient(BigInteger top, BigInteger bottom) {
        BigInteger quotient = bottom.bitCount() == 1 ? top.shiftRight(bottom.getLowestSetBit()) : top.divide(bottom);
        int half = top.subtract(quotient.multiply(bottom)).shiftLeft(1).compareTo(bottom);
        return half > 0 || (half == 0 && quotient.testBit(0)) ? quotient.add(BigInteger.ONE) : quotient;
    }

    /** One for a negative power, since each caller puts that on the other side of its fraction. */
    private static BigInteger powerOfTen(int power) {
        return power < POWERS_OF_TEN.size() ? POWERS_OF_TEN.get(Math.max(power, 0)) : BigInteger.TEN.pow(power);
    }
}

package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** The language's numbers: exact decimals, within bounds that keep every operation on them quick. */
public final class Numbers {
    /** The most digits that a number may have before its point, and also after it. */
    public static final int MAX_DIGITS = 10_000;

    /**
     * What {@code 1 / 0} gives. {@link BigDecimal} has no infinity, so a number far beyond the bounds stands for it,
     * which compares, negates and overflows as infinity should.
     */
    public static final BigDecimal INFINITY = BigDecimal.ONE.scaleByPowerOfTen(10 * MAX_DIGITS);

    private Numbers() {}

    public static boolean isInfinite(BigDecimal number) {
        return number.scale() == INFINITY.scale();
    }

    /** The infinity with the sign of {@code signum}. */
    public static BigDecimal infinity(int signum) {
        return signum < 0 ? INFINITY.negate() : INFINITY;
    }

    /** The number as a string of the language. */
    public static String text(BigDecimal number) {
        return !isInfinite(number) ? number.toPlainString() : number.signum() < 0 ? "-Inf" : "+Inf";
    }

    /** Like {@link #parse}, and reads "Inf" too, as a conversion from a string does. */
    static Optional<BigDecimal> parseText(String text) {
        return switch (text) {
            case "Inf", "+Inf", "inf", "+inf" -> Optional.of(infinity(1));
            case "-Inf", "-inf" -> Optional.of(infinity(-1));
            default -> parse(text);
        };
    }

    /** Reads decimal notation with an optional sign and exponent. Empty if malformed or out of bounds. */
    public static Optional<BigDecimal> parse(String text) {
        // BigDecimal would accept the digits of every script.
        if (text.length() > 2 * MAX_DIGITS + 2 || !text.chars().allMatch(character -> character < 0x80)) {
            return Optional.empty();
        }
        try {
            return Optional.of(normalize(new BigDecimal(text))).filter(number -> !isInfinite(number));
        } catch (NumberFormatException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    /** Gives equal numbers one representation: no zeros at the end of a fraction, and no exponent. */
    static BigDecimal normalize(BigDecimal number) {
        if (number.signum() == 0) {
            return BigDecimal.ZERO;
        }
        if (isInfinite(number)) {
            return infinity(number.signum());
        }
        BigDecimal stripped = number.scale() > 0 ? number.stripTrailingZeros() : number;
        if (stripped.scale() > MAX_DIGITS || (long) stripped.precision() - stripped.scale() > MAX_DIGITS) {
            throw new ArithmeticException(
                    "a number may have at most " + MAX_DIGITS + " digits on each side of its point");
        }
        return stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped;
    }
}

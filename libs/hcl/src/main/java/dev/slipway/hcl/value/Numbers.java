package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** The language's numbers: exact decimals, within bounds that keep every operation on them quick. */
public final class Numbers {
    /** The most digits that a number may have before its point, and also after it. */
    public static final int MAX_DIGITS = 10_000;

    private Numbers() {}

    /** Reads decimal notation with an optional sign and exponent. Empty if malformed or out of bounds. */
    public static Optional<BigDecimal> parse(String text) {
        // BigDecimal would accept the digits of every script.
        if (text.length() > 2 * MAX_DIGITS + 2 || !text.chars().allMatch(character -> character < 0x80)) {
            return Optional.empty();
        }
        try {
            return Optional.of(normalize(new BigDecimal(text)));
        } catch (NumberFormatException | ArithmeticException e) {
            return Optional.empty();
        }
    }

    /** Gives equal numbers one representation: no zeros at the end of a fraction, and no exponent. */
    static BigDecimal normalize(BigDecimal number) {
        if (number.signum() == 0) {
            return BigDecimal.ZERO;
        }
        BigDecimal stripped = number.scale() > 0 ? number.stripTrailingZeros() : number;
        if (stripped.scale() > MAX_DIGITS || (long) stripped.precision() - stripped.scale() > MAX_DIGITS) {
            throw new ArithmeticException(
                    "a number may have at most " + MAX_DIGITS + " digits on each side of its point");
        }
        return stripped.scale() < 0 ? stripped.setScale(0, RoundingMode.UNNECESSARY) : stripped;
    }
}

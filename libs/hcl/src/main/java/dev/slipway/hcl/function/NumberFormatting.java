package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Arithmetic;
import dev.slipway.hcl.value.Numbers;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;

/** The numeric verbs of {@code format}, with the rules of Go's big numbers. */
final class NumberFormatting {
    private static final int DEFAULT_PRECISION = 6;

    private NumberFormatting() {}

    static String integer(FormatVerb verb, BigInteger number) {
        if (verb.precision() == 0 && number.signum() == 0) {
            return "";
        }
        char letter = verb.letter();
        String digits = number.abs().toString(letter == 'b' ? 2 : letter == 'o' ? 8 : letter == 'd' ? 10 : 16);
        String prefix = !verb.has('#') || letter == 'd' ? "" : letter == 'o' ? "0" : "0" + letter;
        String zeros = "0".repeat(Math.max(0, verb.precision() - digits.length()));
        return pad(
                verb,
                sign(verb, number.signum()) + prefix,
                zeros + (letter == 'X' ? digits.toUpperCase(Locale.ROOT) : digits),
                verb.has('0') && !verb.has('-') && verb.precision() < 0);
    }

    static String fraction(FormatVerb verb, BigDecimal number) {
        if (Numbers.isInfinite(number)) {
            return pad(verb, number.signum() < 0 ? "-" : verb.has(' ') && !verb.has('+') ? " " : "+", "Inf", false);
        }
        int precision = verb.precision() < 0 ? DEFAULT_PRECISION : verb.precision();
        BigDecimal binary = Arithmetic.toBinary(number.abs());
        String digits = switch (verb.letter()) {
            case 'f' -> fixed(binary, precision);
            case 'e', 'E' -> scientific(round(binary, precision + 1), precision);
            default ->
                verb.precision() < 0
                        ? shortest(number.abs())
                        : general(round(binary, Math.max(1, precision)), Math.max(1, precision));
        };
        return pad(
                verb,
                sign(verb, number.signum()),
                Character.isUpperCase(verb.letter()) ? digits.toUpperCase(Locale.ROOT) : digits,
                verb.has('0'));
    }

    /** All the digits, with an exponent for a large or a small number. */
    static String shortest(BigDecimal number) {
        if (Numbers.isInfinite(number)) {
            return Numbers.text(number);
        }
        return (number.signum() < 0 ? "-" : "") + general(number.abs().stripTrailingZeros(), DEFAULT_PRECISION);
    }

    private static String general(BigDecimal number, int exponentFrom) {
        int exponent = exponent(number);
        return exponent < -4 || exponent >= exponentFrom
                ? scientific(number, number.precision() - 1)
                : number.toPlainString();
    }

    private static String scientific(BigDecimal number, int decimals) {
        int exponent = exponent(number);
        return fixed(number.scaleByPowerOfTen(-exponent), decimals)
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** Appends zeros as text, since a huge precision would be slow as arithmetic. */
    private static String fixed(BigDecimal number, int decimals) {
        int computed = Math.min(decimals, Math.max(1, number.scale()));
        return number.setScale(computed, RoundingMode.HALF_EVEN).toPlainString() + "0".repeat(decimals - computed);
    }

    private static BigDecimal round(BigDecimal number, int digits) {
        return number.round(new MathContext(digits, RoundingMode.HALF_EVEN)).stripTrailingZeros();
    }

    private static int exponent(BigDecimal number) {
        return number.precision() - number.scale() - 1;
    }

    private static String sign(FormatVerb verb, int signum) {
        return signum < 0 ? "-" : verb.has('+') ? "+" : verb.has(' ') ? " " : "";
    }

    private static String pad(FormatVerb verb, String lead, String digits, boolean withZeros) {
        int missing = Math.max(0, verb.width() - lead.length() - digits.length());
        if (withZeros) {
            return lead + "0".repeat(missing) + digits;
        }
        return verb.has('-') ? lead + digits + " ".repeat(missing) : " ".repeat(missing) + lead + digits;
    }
}

package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Arithmetic;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.UnaryOperator;

/** Functions on numbers. */
final class NumericFunctions {
    private static final String DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

    private NumericFunctions() {}

    static Builtin define(String name) {
        return switch (name) {
            case "abs" -> unary(BigDecimal::abs);
            case "ceil" -> rounding(RoundingMode.CEILING);
            case "floor" -> rounding(RoundingMode.FLOOR);
            case "signum" -> unary(number -> BigDecimal.valueOf(number.signum()));
            case "log" -> floating((number, base) -> StrictMath.log(number) / StrictMath.log(base));
            case "pow" -> floating(NumericFunctions::power);
            case "max" -> extreme(Comparator.naturalOrder());
            case "min" -> extreme(Comparator.reverseOrder());
            case "parseint" -> Builtin.of(Type.NUMBER, NumericFunctions::parseInt, Parameter.ANY, Parameter.NUMBER);
            case "sum" -> Builtin.of(Type.NUMBER, NumericFunctions::sum, Parameter.ANY);
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Builtin unary(UnaryOperator<BigDecimal> operation) {
        return Builtin.of(Type.NUMBER, arguments -> Value.of(operation.apply(arguments.number(0))), Parameter.NUMBER);
    }

    private static Builtin rounding(RoundingMode mode) {
        return unary(number -> Numbers.isInfinite(number) ? number : number.setScale(0, mode));
    }

    /** Terraform computes these in 64-bit floating point. */
    private static Builtin floating(DoubleBinaryOperator operation) {
        return Builtin.of(
                Type.NUMBER,
                arguments -> {
                    double result = operation.applyAsDouble(
                            arguments.number(0).doubleValue(),
                            arguments.number(1).doubleValue());
                    if (Double.isNaN(result)) {
                        throw new FunctionException("the result is not a number");
                    }
                    if (Double.isInfinite(result)) {
                        return Value.of(Numbers.infinity(result < 0 ? -1 : 1));
                    }
                    // A power of two is exact, and pow(2, 64) - 1 needs all of its digits.
                    boolean exact = result == Math.scalb(1.0, Math.getExponent(result)) && result > 1;
                    return Value.of(exact ? new BigDecimal(result) : BigDecimal.valueOf(result));
                },
                Parameter.NUMBER,
                Parameter.NUMBER);
    }

    /** A whole exponent goes by repeated squaring, whose rounding shows in Terraform's last digits. */
    private static double power(double base, double exponent) {
        if (exponent != Math.rint(exponent) || Math.abs(exponent) > Integer.MAX_VALUE) {
            return StrictMath.pow(base, exponent);
        }
        double result = 1;
        double square = base;
        for (long bits = (long) Math.abs(exponent); bits != 0; bits >>= 1) {
            result *= (bits & 1) == 1 ? square : 1;
            square *= square;
        }
        return exponent < 0 ? 1 / result : result;
    }

    private static Builtin extreme(Comparator<BigDecimal> order) {
        return Builtin.of(
                        Type.NUMBER,
                        arguments -> Collections.max(arguments.values(), Comparator.comparing(Value::asNumber, order)),
                        Parameter.NUMBER)
                .takingAtLeast(1);
    }

    private static Value parseInt(Arguments arguments) {
        if (!(arguments.get(0) instanceof StringValue)) {
            throw arguments.wrongType(0, "a string");
        }
        int base = arguments.clampedInt(1);
        if (base < 2 || base > DIGITS.length()) {
            throw new FunctionException(1, "the base must be from 2 to " + DIGITS.length());
        }
        String text = arguments.string(0);
        String digits = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        // Letters of the two cases are different digits only in the bases that need them.
        int[] values = digits.chars()
                .limit(Numbers.MAX_DIGITS + 1)
                .map(digit -> DIGITS.indexOf(
                        base <= Character.MAX_RADIX && digit < 0x80 ? Character.toLowerCase(digit) : digit))
                .toArray();
        if (values.length == 0
                || values.length > Numbers.MAX_DIGITS
                || Arrays.stream(values).anyMatch(value -> value < 0 || value >= base)) {
            throw new FunctionException(0, arguments.quote(text) + " is not a whole number in that base");
        }
        BigInteger result = BigInteger.ZERO;
        for (int value : values) {
            result = result.multiply(BigInteger.valueOf(base)).add(BigInteger.valueOf(value));
        }
        return Value.of(new BigDecimal(text.startsWith("-") ? result.negate() : result));
    }

    private static Value sum(Arguments arguments) {
        List<Value> elements = arguments.sequence(0);
        if (elements.isEmpty() || elements.stream().anyMatch(Value::isNull)) {
            throw new FunctionException(0, "it needs at least one number, and no null");
        }
        BigDecimal total = BigDecimal.ZERO;
        for (Value element : elements) {
            total = Arithmetic.add(
                    total, Conversions.convert(element, Type.NUMBER).asNumber());
            arguments.context().spend(1 + 2 * Arithmetic.steps(total));
        }
        return Value.of(total);
    }
}

package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Arithmetic;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;

/** {@code range}. */
final class Range {
    private Range() {}

    static Value of(Arguments arguments) {
        if (arguments.values().stream().map(Value::asNumber).anyMatch(Numbers::isInfinite)) {
            throw new FunctionException("every argument must be finite");
        }
        BigDecimal start = arguments.size() == 1 ? BigDecimal.ZERO : arguments.number(0);
        BigDecimal end = arguments.number(arguments.size() == 1 ? 0 : 1);
        BigDecimal distance = end.subtract(start);
        BigDecimal step =
                arguments.size() == 3 ? arguments.number(2) : BigDecimal.valueOf(distance.signum() < 0 ? -1 : 1);
        if (distance.signum() == 0) {
            return Value.list(Type.NUMBER, List.of());
        }
        if (step.signum() != distance.signum()) {
            throw new FunctionException(2, "the step must lead from the start towards the limit");
        }
        long count = distance.divide(step, 0, RoundingMode.CEILING)
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValueExact();
        arguments.limits().checkElements(count);
        arguments.context().spend(count * 2 * (Arithmetic.steps(start) + Arithmetic.steps(step)));
        return Value.list(
                Type.NUMBER,
                Stream.iterate(
                                start,
                                number -> end.compareTo(number) == step.signum(),
                                number -> Arithmetic.add(number, step))
                        // Rounding can leave room for one more, or make a tiny step add nothing.
                        .limit(count + 1)
                        .map(Value::of)
                        .toList());
    }
}

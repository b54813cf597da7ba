package dev.slipway.hcl.value;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** Random values for properties. */
public final class ValueArbitraries {
    private static final int DEPTH = 3;

    private ValueArbitraries() {}

    /** Text made of what means something to HCL, JSON or YAML, and of awkward characters. */
    public static Arbitrary<String> text() {
        return Arbitraries.of(
                        "a", "no", "1", " ", "\n", "\r", "\t", "\"", "'", "\\", "$", "%", "{", "}", ": ", "- ", "#",
                        "<", "é", "\u0301", "\u0000", "\u0085", "\u2028", "\uFEFF", "😀")
                .list()
                .ofMaxSize(6)
                .map(parts -> String.join("", parts));
    }

    /** What JSON can hold. */
    public static Arbitrary<Value> plain() {
        return nested(scalars(), DEPTH, UnaryOperator.identity());
    }

    /** Values of every kind, with nulls, unknowns and marks at any depth. */
    public static Arbitrary<Value> any() {
        return nested(
                scalars(),
                DEPTH,
                values -> values.flatMap(value -> Arbitraries.of(
                        value,
                        value,
                        value,
                        asCollection(value, Type.list(Type.DYNAMIC)),
                        asCollection(value, Type.set(Type.DYNAMIC)),
                        asCollection(value, Type.map(Type.DYNAMIC)),
                        value.markSensitive(),
                        Value.nullOf(value.type()),
                        Value.unknown(value.type()))));
    }

    private static Arbitrary<Value> scalars() {
        return Arbitraries.oneOf(
                text().map(Value::of),
                Arbitraries.integers().between(-3, 40).map(number -> Value.of(number)),
                Arbitraries.longs().map(digits -> Value.of(BigDecimal.valueOf(digits, 3))),
                Arbitraries.of(Value.of(true), Value.of(false), Value.nullValue()));
    }

    private static Arbitrary<Value> nested(Arbitrary<Value> scalars, int depth, UnaryOperator<Arbitrary<Value>> vary) {
        if (depth == 0) {
            return vary.apply(scalars);
        }
        Arbitrary<Value> inner = nested(scalars, depth - 1, vary);
        return vary.apply(Arbitraries.oneOf(List.of(
                scalars,
                inner.list().ofMaxSize(3).map(Value::tuple),
                Arbitraries.maps(text(), inner).ofMaxSize(3).map(Value::object))));
    }

    private static Value asCollection(Value value, Type type) {
        try {
            return Conversions.convert(value, type);
        } catch (ConversionException e) {
            return value;
        }
    }
}

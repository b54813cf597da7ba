package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Functions on sets. */
final class SetFunctions {
    private SetFunctions() {}

    static Builtin define(String name) {
        Type type = Type.set(Type.DYNAMIC);
        Parameter set = Parameter.of(type);
        return switch (name) {
            case "setunion" ->
                Builtin.of(type, arguments -> combine(arguments, Collection::addAll), set.partlyKnown())
                        .estimating(Estimates::combined)
                        .takingAtLeast(1);
            case "setintersection" ->
                Builtin.of(
                                type,
                                arguments -> combine(arguments, (kept, other) -> kept.retainAll(new HashSet<>(other))),
                                set)
                        .estimating(Estimates::combined)
                        .takingAtLeast(1);
            case "setsubtract" ->
                Builtin.of(
                                type,
                                arguments -> combine(arguments, (kept, other) -> kept.removeAll(new HashSet<>(other))),
                                set,
                                set)
                        .estimating(Estimates::combined);
            case "setproduct" ->
                Builtin.of(Type.DYNAMIC, SetFunctions::product, Parameter.ANY.partlyKnown())
                        .estimating(Estimates::product)
                        .takingAtLeast(2)
                        .trackingMarks();
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Value combine(Arguments arguments, BiConsumer<List<Value>, List<Value>> operation) {
        // An empty set of no particular type must not decide the type of the others.
        List<Type> types = arguments.values().stream()
                .filter(set -> !set.equals(Value.set(Type.DYNAMIC, List.of())))
                .map(Value::type)
                .toList();
        Type type = types.isEmpty()
                ? Type.set(Type.DYNAMIC)
                : Conversions.unify(types)
                        .orElseThrow(() -> new FunctionException("the sets' elements must have the same type"));
        List<Value> result =
                new ArrayList<>(Conversions.convert(arguments.get(0), type).elements());
        arguments
                .from(1)
                .forEach(other -> operation.accept(
                        result, Conversions.convert(other, type).elements()));
        return Conversions.convert(Value.tuple(result), type);
    }

    private static Value product(Arguments arguments) {
        List<List<Value>> factors = new ArrayList<>();
        List<Type> types = new ArrayList<>();
        long count = 1;
        for (int i = 0; i < arguments.size(); i++) {
            Value factor = Conversions.convert(
                    Value.tuple(arguments.sequence(i)),
                    arguments.get(i).type() instanceof Type.CollectionType type
                            ? Type.list(type.element())
                            : Type.list(Type.DYNAMIC));
            if (!(factor instanceof ListValue list)
                    || (arguments.get(i) instanceof SetValue && !factor.isWhollyKnown())) {
                return Estimates.product(arguments).markSensitiveIf(arguments.anyMarked());
            }
            factors.add(list.elements());
            types.add(list.elementType());
            count = Math.min(count * list.elements().size(), Integer.MAX_VALUE + 1L);
        }
        arguments.limits().checkElements(count);
        arguments.limits().checkTotals(count * (factors.size() + 1), 0);
        List<Value> combinations = IntStream.range(0, (int) count)
                .mapToObj(number -> combination(factors, number))
                .toList();
        boolean ordered = arguments.values().stream().noneMatch(SetValue.class::isInstance);
        return (ordered ? Value.list(Type.tuple(types), combinations) : Value.set(Type.tuple(types), combinations))
                .markSensitiveIf(arguments.anyMarked());
    }

    /** Reads {@code number} as digits, one for each factor, of which the last changes fastest. */
    private static Value combination(List<List<Value>> factors, int number) {
        List<Value> chosen = new ArrayList<>(factors.size());
        int rest = number;
        for (List<Value> factor : factors.reversed()) {
            chosen.add(factor.get(rest % factor.size()));
            rest /= factor.size();
        }
        return Value.tuple(chosen.reversed());
    }
}

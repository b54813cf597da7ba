package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Equality;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** The functions that look for values in a list. */
final class Searches {
    private Searches() {}

    static Value contains(Arguments arguments) {
        Value wanted = arguments.get(1);
        if (arguments.get(0).isWhollyKnown() && wanted.isWhollyKnown()) {
            return Value.of(arguments.sequence(0).contains(wanted));
        }
        boolean certain = true;
        for (Value element : arguments.sequence(0)) {
            Value equal = Equality.test(element, wanted);
            if (equal.isKnown() && equal.asBoolean()) {
                return equal;
            }
            certain &= equal.isKnown();
        }
        return certain ? Value.of(false) : Value.unknownNotNull(Type.BOOL);
    }

    static Value index(Arguments arguments) {
        List<Value> elements = arguments.ordered(0);
        int first = arguments.get(0).isWhollyKnown() ? Math.max(0, elements.indexOf(arguments.get(1))) : 0;
        for (int i = first; i < elements.size(); i++) {
            Value equal = Equality.test(elements.get(i), arguments.get(1));
            if (!equal.isKnown() || equal.asBoolean()) {
                return equal.isKnown() ? Value.of(i) : Value.unknownNotNull(Type.NUMBER);
            }
        }
        throw new FunctionException("the list does not contain that value");
    }

    static Value matchKeys(Arguments arguments) {
        Type keyType = Conversions.unify(
                        List.of(arguments.get(1).type(), arguments.get(2).type()))
                .orElseThrow(() -> new FunctionException("the keys and the search set must have the same type"));
        List<Value> values = arguments.get(0).elements();
        List<Value> keys = Conversions.convert(arguments.get(1), keyType).elements();
        Set<Value> wanted =
                new HashSet<>(Conversions.convert(arguments.get(2), keyType).elements());
        if (values.size() != keys.size()) {
            throw new FunctionException("there must be as many keys as values");
        }
        return ListFunctions.like(
                arguments.get(0),
                IntStream.range(0, keys.size())
                        .filter(i -> wanted.contains(keys.get(i)))
                        .mapToObj(values::get)
                        .toList());
    }
}

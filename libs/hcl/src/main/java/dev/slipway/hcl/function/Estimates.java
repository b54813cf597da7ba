package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Arithmetic;
import dev.slipway.hcl.value.Bounds;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What is certain of a function's result while its arguments are unknown. The type matters even to a known value: it
 * decides what {@code true ? 1 : element(unknown, 0)} converts the 1 to.
 */
final class Estimates {
    private Estimates() {}

    /** An unknown tuple or object that is not null is a known one with unknown parts. Any other value is itself. */
    static Value opened(Value value) {
        if (value.isKnown() || !Refinement.of(value).notNull()) {
            return value;
        }
        Value opened = switch (value.type()) {
            case Type.TupleType tuple ->
                Value.tuple(tuple.elements().stream().map(Value::unknown).toList());
            case Type.ObjectType object ->
                Value.object(object.attributes().entrySet().stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, entry -> Value.unknown(entry.getValue()))));
            default -> value;
        };
        return opened.markSensitiveIf(value.isSensitive());
    }

    /** One element of the first argument, which may be null. */
    static Value element(Arguments arguments) {
        return Value.unknown(
                arguments.get(0).type() instanceof Type.CollectionType collection
                        ? collection.element()
                        : Type.DYNAMIC);
    }

    static Value lookup(Arguments arguments) {
        if (arguments.get(0).type() instanceof Type.ObjectType object
                && arguments.get(1).isKnown()) {
            Type fallback = arguments.size() == 3 ? arguments.get(2).type() : Type.DYNAMIC;
            return Value.unknown(object.attributes().getOrDefault(arguments.string(1), fallback));
        }
        return element(arguments);
    }

    /** A list of elements from the first argument, if they have one type. */
    static Value list(Arguments arguments) {
        return Value.unknownNotNull(
                arguments.get(0).type() instanceof Type.CollectionType collection
                        ? Type.list(collection.element())
                        : Type.DYNAMIC);
    }

    /** The elements of a list in another order. */
    static Value reordered(Arguments arguments) {
        Type type = list(arguments).type();
        return Types.isDynamic(type)
                ? Value.unknownNotNull(type)
                : Value.unknown(type, Refinement.within(Bounds.ofLength(arguments.get(0))));
    }

    static Value chunks(Arguments arguments) {
        return Value.unknownNotNull(Type.list(arguments.get(0).type()));
    }

    /** A collection of the type to which all the arguments convert, if all are collections of one kind. */
    static Value combined(Arguments arguments) {
        List<Type> types = arguments.values().stream().map(Value::type).toList();
        boolean alike = types.stream()
                .allMatch(type -> type instanceof Type.CollectionType
                        && type.getClass() == types.getFirst().getClass());
        return Value.unknownNotNull(alike ? Conversions.unify(types).orElse(Type.DYNAMIC) : Type.DYNAMIC);
    }

    /** The arguments' type, if all have the same. */
    static Value same(Arguments arguments) {
        Type type = arguments.get(0).type();
        return Value.unknownNotNull(
                arguments.values().stream().allMatch(value -> value.type().equals(type)) ? type : Type.DYNAMIC);
    }

    static Value product(Arguments arguments) {
        List<Type> factors = new ArrayList<>();
        Bounds count = Bounds.between(1, 1);
        for (Value factor : arguments.values()) {
            if (!Types.isSequence(factor.type())) {
                return Value.unknownNotNull(Type.DYNAMIC);
            }
            factors.add(Conversions.unify(Types.parts(factor.type())).orElse(Type.DYNAMIC));
            count = count.combine(Bounds.ofLength(factor), Arithmetic::multiply);
        }
        // An exact length would have the list built, before any limit is checked.
        Refinement length = Refinement.within(count.withoutDuplicates());
        return arguments.values().stream().anyMatch(factor -> factor.type() instanceof Type.SetType)
                ? Value.unknown(Type.set(Type.tuple(factors)), length)
                : Value.unknown(Type.list(Type.tuple(factors)), length);
    }

    static Value zipped(Arguments arguments) {
        return Value.unknownNotNull(
                arguments.get(1).type() instanceof Type.ListType list ? Type.map(list.element()) : Type.DYNAMIC);
    }

    static Value formatted(Arguments arguments) {
        String format = arguments.get(0).isKnown() ? arguments.string(0) : "";
        return Value.unknown(
                Type.STRING, Refinement.startingWith(format.substring(0, Math.max(0, format.indexOf('%')))));
    }

    static Value json(Arguments arguments) {
        Type type = arguments.get(0).type();
        String start =
                Types.isMapping(type) ? "{" : Types.isSequence(type) ? "[" : type.equals(Type.STRING) ? "\"" : "";
        return Value.unknown(
                Type.STRING,
                Refinement.startingWith(Refinement.of(arguments.get(0)).notNull() ? start : ""));
    }

    static Value startsWith(Arguments arguments) {
        if (arguments.get(1).isKnown()) {
            String certain = Refinement.of(arguments.get(0)).prefix();
            String wanted = arguments.string(1);
            if (certain.startsWith(wanted) || !wanted.startsWith(certain)) {
                return Value.of(certain.startsWith(wanted));
            }
        }
        return Value.unknownNotNull(Type.BOOL);
    }
}

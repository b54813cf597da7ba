package dev.slipway.hcl.value;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Questions about whole types. */
public final class Types {
    private Types() {}

    /** Whether this is string, number or bool. */
    public static boolean isPrimitive(Type type) {
        return type instanceof Type.Primitive && !isDynamic(type);
    }

    public static boolean isDynamic(Type type) {
        return type.equals(Type.DYNAMIC);
    }

    /** Whether this is a list, a set or a tuple. */
    public static boolean isSequence(Type type) {
        return type instanceof Type.ListType || type instanceof Type.SetType || type instanceof Type.TupleType;
    }

    /** Whether this is a map or an object. */
    public static boolean isMapping(Type type) {
        return type instanceof Type.MapType || type instanceof Type.ObjectType;
    }

    public static boolean containsDynamic(Type type) {
        return isDynamic(type) || parts(type).stream().anyMatch(Types::containsDynamic);
    }

    /** Whether two types are the same, or may be once each {@code any} in them is filled in. */
    static boolean mayBeSame(Type left, Type right) {
        if (isDynamic(left) || isDynamic(right) || left.equals(right)) {
            return true;
        }
        List<Type> leftParts = List.copyOf(parts(left));
        List<Type> rightParts = List.copyOf(parts(right));
        boolean sameShape = (left instanceof Type.ObjectType one && right instanceof Type.ObjectType other)
                ? one.attributes().keySet().equals(other.attributes().keySet())
                : (left.getClass() == right.getClass() && !isPrimitive(left) && leftParts.size() == rightParts.size());
        return sameShape
                && IntStream.range(0, leftParts.size()).allMatch(i -> mayBeSame(leftParts.get(i), rightParts.get(i)));
    }

    /** The types of the elements or attributes. */
    public static Collection<Type> parts(Type type) {
        return switch (type) {
            case Type.Primitive primitive -> List.of();
            case Type.CollectionType collection -> List.of(collection.element());
            case Type.TupleType tuple -> tuple.elements();
            case Type.ObjectType object -> object.attributes().values();
        };
    }

    /** The type of the values that a constraint yields: optional attributes become ordinary ones. */
    public static Type withoutOptional(Type type) {
        return containsOptional(type) ? mapParts(type, Types::withoutOptional) : type;
    }

    private static boolean containsOptional(Type type) {
        if (type instanceof Type.Primitive) {
            return false;
        }
        return (type instanceof Type.ObjectType object && !object.optional().isEmpty())
                || parts(type).stream().anyMatch(Types::containsOptional);
    }

    private static Type mapParts(Type type, UnaryOperator<Type> change) {
        return switch (type) {
            case Type.Primitive primitive -> primitive;
            case Type.CollectionType collection -> collection.withElement(change.apply(collection.element()));
            case Type.TupleType tuple ->
                Type.tuple(tuple.elements().stream().map(change).toList());
            case Type.ObjectType object -> {
                Map<String, Type> attributes = new LinkedHashMap<>(object.attributes());
                attributes.replaceAll((name, attribute) -> change.apply(attribute));
                yield Type.object(attributes);
            }
        };
    }
}

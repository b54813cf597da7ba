package dev.slipway.hcl.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The conversion rules at the level of types: what converts to what, and which type several have in common. */
final class Unification {
    private Unification() {}

    static Optional<Type> unify(Collection<Type> given) {
        List<Type> types = List.copyOf(new LinkedHashSet<>(given));
        if (types.size() <= 1) {
            return types.stream().findFirst();
        }
        List<Type> concrete =
                types.stream().filter(type -> !Types.isDynamic(type)).toList();
        Type first = concrete.getFirst();
        boolean oneKind = concrete.stream().allMatch(type -> type.getClass() == first.getClass());
        if (oneKind && !(first instanceof Type.Primitive)) {
            return concrete.size() < types.size() ? Optional.of(Type.DYNAMIC) : unifyOneKind(types);
        }
        if (types.stream().allMatch(Types::isMapping)) {
            return unifyParts(types, Type.map(Type.DYNAMIC));
        }
        if (types.stream().allMatch(type -> type instanceof Type.ListType || type instanceof Type.TupleType)) {
            return unifyParts(types, Type.list(Type.DYNAMIC));
        }
        if (types.stream().anyMatch(Type.ObjectType.class::isInstance)
                && types.stream().anyMatch(Type.TupleType.class::isInstance)) {
            return Optional.empty();
        }
        return types.stream()
                .sorted(Comparator.comparing(Unification::preference))
                .filter(candidate -> allConvert(types, candidate))
                .findFirst();
    }

    private static Optional<Type> unifyOneKind(List<Type> types) {
        return switch (types.getFirst()) {
            case Type.CollectionType collection -> unifyParts(types, collection);
            case Type.TupleType tuple
            when types.stream()
                    .allMatch(
                            type -> Types.parts(type).size() == tuple.elements().size()) ->
                unifyColumns(types).map(Type::tuple);
            case Type.ObjectType object
            when types.stream().allMatch(type -> names(type).equals(names(object))) ->
                unifyColumns(types).map(columns -> objectOf(names(object), columns));
            case Type.TupleType tuple -> unifyParts(types, Type.list(Type.DYNAMIC));
            default -> unifyParts(types, Type.map(Type.DYNAMIC));
        };
    }

    /** Unifies the first parts of all the types, then the second parts, and so on. */
    private static Optional<List<Type>> unifyColumns(List<Type> types) {
        List<List<Type>> rows =
                types.stream().map(type -> List.copyOf(Types.parts(type))).toList();
        List<Type> columns = new ArrayList<>();
        while (columns.size() < rows.getFirst().size()) {
            Optional<Type> column =
                    unify(rows.stream().map(row -> row.get(columns.size())).toList());
            if (column.isEmpty()) {
                return Optional.empty();
            }
            columns.add(column.get());
        }
        return Optional.of(columns);
    }

    private static Optional<Type> unifyParts(List<Type> types, Type.CollectionType kind) {
        return unify(types.stream().flatMap(type -> Types.parts(type).stream()).toList())
                .<Type>map(kind::withElement)
                .filter(unified -> allConvert(types, unified));
    }

    private static boolean allConvert(Collection<Type> types, Type target) {
        return types.stream().allMatch(type -> convertedType(type, target).isPresent());
    }

    /** Sorts the more general type first: string before number, list before set before tuple, and any last. */
    private static String preference(Type type) {
        return switch (type) {
            case Type.Primitive primitive ->
                primitive == Type.Primitive.STRING ? "a" : Types.isDynamic(type) ? "z" : "b";
            case Type.ListType list -> "c" + preference(list.element());
            case Type.SetType set -> "d" + preference(set.element());
            case Type.MapType map -> "e" + preference(map.element());
            case Type.TupleType tuple -> "f";
            case Type.ObjectType object -> "g";
        };
    }

    /** The type that converting a {@code source} gives: {@code target}, with each {@code any} filled in. */
    static Optional<Type> convertedType(Type source, Type target) {
        if (Types.isDynamic(target) || source.equals(target)) {
            return Optional.of(source);
        }
        if (Types.isDynamic(source)) {
            return Optional.of(Types.withoutOptional(target));
        }
        return switch (target) {
            case Type.Primitive primitive ->
                Types.isPrimitive(source) && (source.equals(Type.STRING) || target.equals(Type.STRING))
                        ? Optional.of(target)
                        : Optional.empty();
            case Type.CollectionType collection -> toCollection(source, collection);
            case Type.TupleType tuple -> toTuple(source, tuple);
            case Type.ObjectType object -> toObject(source, object);
        };
    }

    private static Optional<Type> toCollection(Type source, Type.CollectionType target) {
        if (target instanceof Type.MapType ? !Types.isMapping(source) : !Types.isSequence(source)) {
            return Optional.empty();
        }
        Set<Type> elements = new LinkedHashSet<>();
        for (Type part : new LinkedHashSet<>(Types.parts(source))) {
            Optional<Type> converted = convertedType(part, target.element());
            if (converted.isEmpty()) {
                return Optional.empty();
            }
            elements.add(converted.get());
        }
        return elements.isEmpty()
                ? Optional.of(Types.withoutOptional(target))
                : unify(elements).map(target::withElement);
    }

    private static Optional<Type> toTuple(Type source, Type.TupleType target) {
        int length = target.elements().size();
        if (!(source instanceof Type.TupleType tuple) || tuple.elements().size() != length) {
            return Optional.empty();
        }
        List<Type> elements = new ArrayList<>();
        for (int i = 0; i < length; i++) {
            convertedType(tuple.elements().get(i), target.elements().get(i)).ifPresent(elements::add);
        }
        return elements.size() == length ? Optional.of(Type.tuple(elements)) : Optional.empty();
    }

    private static Optional<Type> toObject(Type source, Type.ObjectType target) {
        if (!Types.isMapping(source)) {
            return Optional.empty();
        }
        Map<String, Type> attributes = new LinkedHashMap<>();
        target.attributes().forEach((name, wanted) -> {
            Type given = source instanceof Type.ObjectType object
                    ? object.attributes().get(name)
                    : ((Type.MapType) source).element();
            Optional<Type> converted = given == null ? Optional.empty() : convertedType(given, wanted);
            // A map whose elements would not fit may well lack the key.
            boolean mayBeAbsent = given == null || source instanceof Type.MapType;
            if (converted.isPresent()) {
                attributes.put(name, converted.get());
            } else if (mayBeAbsent && target.optional().contains(name)) {
                attributes.put(name, Types.withoutOptional(wanted));
            }
        });
        return attributes.size() == target.attributes().size()
                ? Optional.of(Type.object(attributes))
                : Optional.empty();
    }

    private static Set<String> names(Type type) {
        return ((Type.ObjectType) type).attributes().keySet();
    }

    private static Type objectOf(Set<String> names, List<Type> types) {
        Map<String, Type> attributes = new LinkedHashMap<>();
        names.forEach(name -> attributes.put(name, types.get(attributes.size())));
        return Type.object(attributes);
    }
}

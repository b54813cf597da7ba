package dev.slipway.hcl.value;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** A value's type, or a constraint on one. {@code toString()} gives the form that a user would write. */
public sealed interface Type {
    Type STRING = Primitive.STRING;
    Type NUMBER = Primitive.NUMBER;
    Type BOOL = Primitive.BOOL;

    /** {@code any} in a constraint; in a value, the type of a bare {@code null} or of a wholly unforeseen unknown. */
    Type DYNAMIC = Primitive.DYNAMIC;

    static ListType list(Type element) {
        return new ListType(element);
    }

    static SetType set(Type element) {
        return new SetType(element);
    }

    static MapType map(Type element) {
        return new MapType(element);
    }

    static TupleType tuple(List<Type> elements) {
        return new TupleType(elements);
    }

    static ObjectType object(Map<String, Type> attributes) {
        return new ObjectType(attributes, Set.of(), Map.of());
    }

    /** The name used in messages, such as "list of string". */
    String friendlyName();

    /** The types that have no parts. */
    enum Primitive implements Type {
        STRING,
        NUMBER,
        BOOL,
        DYNAMIC;

        @Override
        public String friendlyName() {
            return this == DYNAMIC ? "any type" : toString();
        }

        @Override
        public String toString() {
            return this == DYNAMIC ? "any" : name().toLowerCase(Locale.ROOT);
        }
    }

    /** The types whose elements all have one type. */
    sealed interface CollectionType extends Type {
        Type element();

        CollectionType withElement(Type element);
    }

    record ListType(Type element) implements CollectionType {
        @Override
        public ListType withElement(Type element) {
            return new ListType(element);
        }

        @Override
        public String friendlyName() {
            return "list of " + element.friendlyName();
        }

        @Override
        public String toString() {
            return "list(" + element + ")";
        }
    }

    record SetType(Type element) implements CollectionType {
        @Override
        public SetType withElement(Type element) {
            return new SetType(element);
        }

        @Override
        public String friendlyName() {
            return "set of " + element.friendlyName();
        }

        @Override
        public String toString() {
            return "set(" + element + ")";
        }
    }

    record MapType(Type element) implements CollectionType {
        @Override
        public MapType withElement(Type element) {
            return new MapType(element);
        }

        @Override
        public String friendlyName() {
            return "map of " + element.friendlyName();
        }

        @Override
        public String toString() {
            return "map(" + element + ")";
        }
    }

    record TupleType(List<Type> elements) implements Type {
        public TupleType {
            elements = List.copyOf(elements);
        }

        @Override
        public String friendlyName() {
            return "tuple";
        }

        @Override
        public String toString() {
            return "tuple(" + elements + ")";
        }
    }

    /** Only a constraint has {@code optional} attributes and {@code defaults}; a value's type never does. */
    record ObjectType(Map<String, Type> attributes, Set<String> optional, Map<String, Value> defaults) implements Type {
        public ObjectType {
            attributes = new SortedEntries<>(attributes);
            optional = Set.copyOf(optional);
            defaults = Map.copyOf(defaults);
        }

        @Override
        public String friendlyName() {
            return "object";
        }

        @Override
        public String toString() {
            StringJoiner text = new StringJoiner(", ", "object({", "})");
            attributes.forEach((name, type) ->
                    text.add(name + " = " + (optional.contains(name) ? "optional(" + type + ")" : type)));
            return text.toString();
        }
    }
}

package dev.slipway.hcl.value;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Terraform's automatic conversions. They keep sensitive marks, unknowns and nulls. */
public final class Conversions {
    private Conversions() {}

    /**
     * Converts a value to fit a constraint, filling in optional attributes and dropping undeclared ones.
     *
     * @throws ConversionException if it does not fit
     */
    public static Value convert(Value value, Type target) {
        if (Types.isDynamic(target) || value.type().equals(target)) {
            return value;
        }
        try {
            return convertContent(value, target).markSensitiveIf(value.isSensitive());
        } catch (ConversionException e) {
            // The path would name the keys of a sensitive map.
            throw value.isSensitive() ? new ConversionException("", e.reason()) : e;
        }
    }

    /** The one type to which values of all these types can be converted, if there is one. */
    public static Optional<Type> unify(Collection<Type> types) {
        return Unification.unify(types);
    }

    /** Whether some values of one type convert to the other; "1" converts to a number, though "one" does not. */
    public static boolean canConvert(Type source, Type target) {
        return Unification.convertedType(source, target).isPresent();
    }

    private static Value convertContent(Value value, Type target) {
        if (value.isNull() || !value.isKnown()) {
            Type type = Unification.convertedType(value.type(), target).orElseThrow(() -> mismatch(value, target));
            return value instanceof UnknownValue unknown
                    ? Value.unknown(type, Refinement.afterConversion(unknown, type))
                    : Value.nullOf(type);
        }
        return switch (target) {
            case Type.Primitive primitive -> toPrimitive(value, primitive);
            case Type.CollectionType collection -> toCollection(value, collection);
            case Type.TupleType tuple -> toTuple(value, tuple);
            case Type.ObjectType object -> toObject(value, object);
        };
    }

    private static Value toPrimitive(Value value, Type.Primitive target) {
        return switch (value) {
            case NumberValue number when target == Type.Primitive.STRING -> Value.of(Numbers.text(number.value()));
            case BoolValue bool when target == Type.Primitive.STRING -> Value.of(String.valueOf(bool.value()));
            case StringValue string
            when target == Type.Primitive.NUMBER ->
                Value.of(Numbers.parseText(string.value()).orElseThrow(() -> failure("a number is required")));
            case StringValue string
            when target == Type.Primitive.BOOL ->
                switch (string.value()) {
                    case "true", "1" -> Value.of(true);
                    case "false", "0" -> Value.of(false);
                    default -> throw failure("a bool is required; only \"true\" and \"false\" convert to one");
                };
            default -> throw mismatch(value, target);
        };
    }

    private static Value toCollection(Value value, Type.CollectionType target) {
        boolean toMap = target instanceof Type.MapType;
        if (toMap ? !(value instanceof MappingValue) : !(value instanceof SequenceValue)) {
            throw mismatch(value, target);
        }
        List<String> keys = toMap ? List.copyOf(value.attributes().keySet()) : List.of();
        List<Value> elements = convertEach(
                toMap ? List.copyOf(value.attributes().values()) : value.elements(), keys, target.element());
        Type elementType = Types.withoutOptional(target.element());
        if (elements.isEmpty() && value.type() instanceof Type.CollectionType source) {
            elementType = Unification.convertedType(source.element(), target.element())
                    .orElseThrow(() -> mismatch(value, target));
        } else if (!elements.isEmpty() && Types.containsDynamic(elementType)) {
            elementType = commonType(elements, target);
            elements = convertEach(elements, keys, elementType);
            if (Types.containsDynamic(elementType)) {
                // An element may have filled in an "any", as [1] does beside toset([]). The others follow it.
                elementType = commonType(elements, target);
                elements = convertEach(elements, keys, elementType);
            }
            Type settled = elements.getFirst().type();
            if (!elements.stream().allMatch(element -> element.type().equals(settled))) {
                if (value.isWhollyKnown()) {
                    throw mixed(target);
                }
                return Value.unknown(target.withElement(elementType)).markSensitiveIf(value.containsSensitive());
            }
            elementType = settled;
        }
        if (toMap) {
            Map<String, Value> entries = new LinkedHashMap<>();
            for (int i = 0; i < keys.size(); i++) {
                entries.put(keys.get(i), elements.get(i));
            }
            return Value.map(elementType, entries);
        }
        if (target instanceof Type.SetType) {
            return Value.set(elementType, elements);
        }
        // Until a set's elements are known, neither are their order and their number.
        boolean unsettled = value instanceof SetValue && !value.isWhollyKnown() && elements.size() > 1;
        return unsettled
                ? Value.unknown(Type.list(elementType), Refinement.of(value))
                : Value.list(elementType, elements);
    }

    private static Type commonType(List<Value> elements, Type.CollectionType target) {
        // In a map, though not in a list, Terraform gives a bare null the type of the collections beside it.
        List<Type> types = elements.stream()
                .map(Value::type)
                .filter(type -> !(target instanceof Type.MapType && Types.isDynamic(type)))
                .toList();
        return types.isEmpty() ? Type.DYNAMIC : Unification.unify(types).orElseThrow(() -> mixed(target));
    }

    private static List<Value> convertEach(List<Value> elements, List<String> keys, Type target) {
        List<Value> converted = new ArrayList<>(elements.size());
        for (Value element : elements) {
            try {
                converted.add(convert(element, target));
            } catch (ConversionException e) {
                int index = converted.size();
                throw e.under("[" + (keys.isEmpty() ? String.valueOf(index) : Text.quote(keys.get(index))) + "]");
            }
        }
        return converted;
    }

    private static Value toTuple(Value value, Type.TupleType target) {
        if (!(value instanceof TupleValue)) {
            throw mismatch(value, target);
        }
        if (value.elements().size() != target.elements().size()) {
            throw failure("a tuple of length " + target.elements().size() + " is required");
        }
        List<Value> converted = new ArrayList<>();
        for (Value element : value.elements()) {
            try {
                converted.add(convert(element, target.elements().get(converted.size())));
            } catch (ConversionException e) {
                throw e.under("[" + converted.size() + "]");
            }
        }
        return Value.tuple(converted);
    }

    private static Value toObject(Value value, Type.ObjectType target) {
        if (!(value instanceof MappingValue)) {
            throw mismatch(value, target);
        }
        Map<String, Value> converted = new LinkedHashMap<>();
        target.attributes().forEach((name, type) -> {
            Value given = value.attributes().get(name);
            if (given == null && !target.optional().contains(name)) {
                throw failure("attribute " + Text.quote(name) + " is required");
            }
            Value attribute = given == null ? Value.nullValue() : given;
            if (attribute.isNull()) {
                attribute = target.defaults().getOrDefault(name, attribute).markSensitiveIf(attribute.isSensitive());
            }
            try {
                converted.put(name, convert(attribute, type));
            } catch (ConversionException e) {
                throw e.under("." + name);
            }
        });
        return Value.object(converted);
    }

    private static ConversionException mismatch(Value value, Type target) {
        return failure(
                target.friendlyName() + " required, but have " + value.type().friendlyName());
    }

    private static ConversionException mixed(Type.CollectionType target) {
        String kind = target instanceof Type.MapType ? "map" : target instanceof Type.SetType ? "set" : "list";
        return failure("all " + kind + " elements must have the same type");
    }

    private static ConversionException failure(String reason) {
        return new ConversionException("", reason);
    }
}

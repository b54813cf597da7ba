package dev.slipway.hcl.function;

import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Functions on maps and objects. */
final class MapFunctions {
    private MapFunctions() {}

    static Builtin define(String name) {
        Parameter any = Parameter.ANY.partlyKnown();
        Type listsByKey = Type.map(Type.list(Type.STRING));
        return switch (name) {
            case "keys" ->
                Builtin.of(Type.DYNAMIC, MapFunctions::keys, any.orUnknown()).trackingMarks();
            case "values" ->
                Builtin.of(Type.DYNAMIC, MapFunctions::values, any)
                        .estimating(Estimates::list)
                        .trackingMarks();
            case "lookup" ->
                Builtin.of(
                                Type.DYNAMIC,
                                MapFunctions::lookup,
                                any,
                                Parameter.STRING,
                                any.orNull().orUnknown())
                        .estimating(Estimates::lookup)
                        .taking(2, 3)
                        .selecting();
            case "merge" ->
                Builtin.of(Type.DYNAMIC, MapFunctions::merge, any.orNull())
                        .estimating(Estimates::same)
                        .takingAtLeast(0)
                        .trackingMarks();
            case "transpose" -> Builtin.of(listsByKey, MapFunctions::transpose, Parameter.of(listsByKey));
            case "zipmap" ->
                Builtin.of(Type.DYNAMIC, MapFunctions::zip, Parameter.STRINGS, any)
                        .estimating(Estimates::zipped)
                        .trackingMarks();
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Value keys(Arguments arguments) {
        Value source = arguments.get(0);
        Value keys;
        if (source.type() instanceof Type.ObjectType object) {
            keys = Value.tuple(
                    object.attributes().keySet().stream().map(Value::of).toList());
        } else if (!source.isKnown()) {
            keys = Value.unknownNotNull(source.type() instanceof Type.MapType ? Type.list(Type.STRING) : Type.DYNAMIC);
        } else {
            keys = Value.listOfStrings(arguments.mapping(0).keySet());
        }
        return keys.markSensitiveIf(source.isSensitive());
    }

    private static Value values(Arguments arguments) {
        List<Value> values = List.copyOf(arguments.mapping(0).values());
        return (arguments.get(0) instanceof MapValue map ? Value.list(map.elementType(), values) : Value.tuple(values))
                .markSensitiveIf(arguments.anyMarked());
    }

    private static Value lookup(Arguments arguments) {
        Value found = arguments.mapping(0).get(arguments.string(1));
        Value fallback = arguments.size() == 3 ? fallback(arguments) : null;
        Value result = found != null ? found : fallback;
        if (result == null) {
            throw new FunctionException(
                    "there is no key " + arguments.quote(arguments.string(1)) + ", and no default was given");
        }
        return result.markSensitiveIf(
                arguments.get(0).isSensitive() || arguments.get(1).isSensitive());
    }

    private static Value fallback(Arguments arguments) {
        try {
            return Conversions.convert(
                    arguments.get(2), arguments.get(0) instanceof MapValue map ? map.elementType() : Type.DYNAMIC);
        } catch (ConversionException e) {
            throw new FunctionException(2, "the default must have the type of the map's elements: " + e.reason());
        }
    }

    private static Value merge(Arguments arguments) {
        Map<String, Value> merged = new LinkedHashMap<>();
        boolean sensitive = false;
        for (int i = 0; i < arguments.size(); i++) {
            Value source = arguments.get(i);
            if (!source.isNull() || !(Types.isMapping(source.type()) || Types.isDynamic(source.type()))) {
                merged.putAll(arguments.mapping(i));
                sensitive |= source.isSensitive();
            }
        }
        if (arguments.size() > 0
                && arguments.get(0).type() instanceof Type.MapType type
                && arguments.values().stream().allMatch(value -> value.type().equals(type))) {
            return Value.map(type.element(), merged).markSensitiveIf(sensitive);
        }
        return Value.object(merged).markSensitiveIf(sensitive);
    }

    private static Value transpose(Arguments arguments) {
        arguments.context().spend(arguments.get(0).nestedSize() * (Steps.ENTRY + 2 * Steps.CONTAINER));
        Map<String, List<String>> keysByValue = new LinkedHashMap<>();
        arguments.mapping(0).forEach((key, list) -> {
            if (list.isNull() || list.elements().stream().anyMatch(Value::isNull)) {
                throw new FunctionException(0, "no list, and no element of one, may be null");
            }
            list.elements()
                    .forEach(element -> keysByValue
                            .computeIfAbsent(element.asString(), value -> new ArrayList<>())
                            .add(key));
        });
        Map<String, Value> transposed = new LinkedHashMap<>();
        keysByValue.forEach((value, keys) -> transposed.put(value, Value.listOfStrings(keys)));
        return Value.map(Type.list(Type.STRING), transposed);
    }

    private static Value zip(Arguments arguments) {
        List<String> keys = arguments.strings(0);
        List<Value> values = arguments.ordered(1);
        if (keys.size() != values.size()) {
            throw new FunctionException(
                    "there must be as many keys as values, but there are " + keys.size() + " and " + values.size());
        }
        Map<String, Value> entries = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            entries.put(keys.get(i), values.get(i));
        }
        return (arguments.get(1) instanceof ListValue list
                        ? Value.map(list.elementType(), entries)
                        : Value.object(entries))
                .markSensitiveIf(
                        arguments.get(0).containsSensitive() || arguments.get(1).isSensitive());
    }
}

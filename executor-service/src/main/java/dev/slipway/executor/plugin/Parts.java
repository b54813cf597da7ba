package dev.slipway.executor.plugin;

import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** Takes apart and rebuilds values that have no marks. A part's key is its name, or its index as a text. */
final class Parts {
    private Parts() {}

    /** Null if there is no such part. */
    static Value child(Value parent, String key) {
        if (parent instanceof MappingValue) {
            return parent.attributes().getOrDefault(key, Value.nullValue());
        }
        int index = parent instanceof SequenceValue && key.matches("\\d{1,9}") ? Integer.parseInt(key) : -1;
        return index >= 0 && index < parent.elements().size()
                ? parent.elements().get(index)
                : Value.nullValue();
    }

    /** The path stops at a set, whose elements it cannot name, and at an unknown. */
    static Value at(Value root, List<String> path) {
        Value part = root;
        for (String key : path) {
            if (part instanceof SetValue || !part.isKnown()) {
                break;
            }
            part = child(part, key);
        }
        return part;
    }

    static List<String> keys(Value parent) {
        return switch (parent) {
            case MappingValue mapping -> List.copyOf(mapping.attributes().keySet());
            case SequenceValue sequence ->
                IntStream.range(0, sequence.elements().size())
                        .mapToObj(Integer::toString)
                        .toList();
            default -> List.of();
        };
    }

    /** The objects in the value of some nested blocks or attributes. */
    static List<Value> objects(NestedSchema schema, Value all) {
        return schema.nesting() == NestedSchema.Nesting.SINGLE
                ? List.of(all)
                : keys(all).stream().map(key -> child(all, key)).toList();
    }

    /** Equal, where all nulls are. */
    static boolean same(Value one, Value other) {
        return one.isNull() ? other.isNull() : one.equals(other);
    }

    /** Changes each part, in order. A value that has none is returned as it is. */
    static Value map(Value parent, BiFunction<String, Value, Value> change) {
        if (parent instanceof MappingValue) {
            Map<String, Value> entries = new HashMap<>(parent.attributes());
            entries.replaceAll(change);
            return parent instanceof MapValue map && have(entries.values(), map.elementType())
                    ? Value.map(map.elementType(), entries)
                    : Value.object(entries);
        }
        if (!(parent instanceof SequenceValue)) {
            return parent;
        }
        List<Value> elements = new ArrayList<>();
        parent.elements().forEach(element -> elements.add(change.apply(Integer.toString(elements.size()), element)));
        return switch (parent) {
            case ListValue list when have(elements, list.elementType()) -> Value.list(list.elementType(), elements);
            case SetValue set when have(elements, set.elementType()) -> Value.set(set.elementType(), elements);
            default -> Value.tuple(elements);
        };
    }

    /** The older SDK gives a null where there are no blocks, and a configuration has an empty list. */
    static Value withEmptyBlocks(BlockSchema schema, Value object) {
        if (schema.blocks().isEmpty()) {
            return object;
        }
        return map(object, (name, value) -> {
            NestedSchema nested = schema.blocks().get(name);
            if (nested == null) {
                return value;
            }
            if (value.isNull()) {
                return nested.empty();
            }
            return nested.nesting() == NestedSchema.Nesting.SINGLE
                    ? withEmptyBlocks(nested.block(), value)
                    : map(value, (key, one) -> withEmptyBlocks(nested.block(), one));
        });
    }

    static Value unknownsAsNull(Value value) {
        if (value.isWhollyKnown()) {
            return value;
        }
        return value.isKnown() ? map(value, (key, part) -> unknownsAsNull(part)) : Value.nullOf(value.type());
    }

    private static boolean have(Collection<Value> elements, Type type) {
        return elements.stream().allMatch(element -> element.type().equals(type));
    }
}

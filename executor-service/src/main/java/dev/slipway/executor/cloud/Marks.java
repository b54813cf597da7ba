package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives sensitive marks back to what a type made without them. A null gets none. */
final class Marks {
    private Marks() {}

    /** Marks what the schema calls sensitive, and what is marked at the same place in {@code marked}. */
    static Value restore(BlockSchema schema, Value marked, Attributes plain) {
        return copy(marked, bySchema(schema, plain).toValue());
    }

    private static Attributes bySchema(BlockSchema schema, Attributes plain) {
        Attributes result = plain.copy();
        schema.attributes()
                .forEach((name, attribute) -> result.set(
                        name,
                        plain.get(name)
                                .markSensitiveIf(attribute.sensitive()
                                        && !plain.get(name).isNull())));
        schema.blocks().forEach((name, nested) -> {
            if (plain.has(name)) {
                result.setBlocks(
                        name,
                        plain.blocks(name).stream()
                                .map(block -> bySchema(nested.block(), block))
                                .toList());
            }
        });
        return result;
    }

    private static Value copy(Value from, Value to) {
        if (!from.containsSensitive() || from.isNull() || to.isNull()) {
            return to;
        }
        if (!from.isSensitive() && from instanceof MappingValue && to instanceof MappingValue) {
            Map<String, Value> entries = new HashMap<>(to.attributes());
            entries.replaceAll((key, entry) ->
                    from.attribute(key).map(source -> copy(source, entry)).orElse(entry));
            return (to instanceof MapValue map ? Value.map(map.elementType(), entries) : Value.object(entries))
                    .markSensitiveIf(to.isSensitive());
        }
        if (!from.isSensitive() && from instanceof ListValue && to instanceof ListValue list) {
            List<Value> elements = new ArrayList<>(list.elements());
            for (int i = 0; i < Math.min(elements.size(), from.elements().size()); i++) {
                elements.set(i, copy(from.element(i), elements.get(i)));
            }
            return Value.list(list.elementType(), elements).markSensitiveIf(to.isSensitive());
        }
        return to.markSensitive();
    }
}

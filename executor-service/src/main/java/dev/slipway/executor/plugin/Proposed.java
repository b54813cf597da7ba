package dev.slipway.executor.plugin;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The object from which a plugin begins its plan: the configuration, with the prior values of what is left for the
 * provider to decide. The values have no marks.
 */
final class Proposed {
    private Proposed() {}

    static Value of(BlockSchema schema, Value prior, Value configured) {
        if (!(configured instanceof MappingValue) || !(prior instanceof MappingValue)) {
            return configured;
        }
        Map<String, Value> proposed = new HashMap<>(configured.attributes());
        schema.attributes()
                .forEach((name, attribute) -> proposed.put(
                        name, attribute(attribute, Parts.child(prior, name), Parts.child(configured, name))));
        schema.blocks()
                .forEach((name, nested) ->
                        proposed.put(name, nested(nested, Parts.child(prior, name), Parts.child(configured, name))));
        return Value.object(proposed);
    }

    private static Value attribute(AttributeSchema attribute, Value prior, Value configured) {
        NestedSchema nested = attribute.nested();
        if (attribute.computed() && configured.isNull()) {
            // What only a configuration can have set shows that the argument was there, and has been taken out.
            return attribute.optional() && nested != null && wasConfigured(nested, prior) ? configured : prior;
        }
        return nested == null ? configured : nested(nested, prior, configured);
    }

    private static Value nested(NestedSchema schema, Value prior, Value configured) {
        BlockSchema block = schema.block();
        return switch (schema.nesting()) {
            case SINGLE -> of(block, prior, configured);
            case LIST, MAP -> Parts.map(configured, (key, one) -> of(block, Parts.child(prior, key), one));
            case SET -> {
                List<Value> unmatched = new ArrayList<>(Parts.objects(schema, prior));
                yield Parts.map(configured, (key, one) -> {
                    Value origin = unmatched.stream()
                            .filter(candidate -> mayStemFrom(block, candidate, one))
                            .findFirst()
                            .orElse(Value.nullValue());
                    unmatched.remove(origin);
                    return of(block, origin, one);
                });
            }
        };
    }

    private static boolean wasConfigured(NestedSchema schema, Value prior) {
        return Parts.objects(schema, prior).stream()
                .anyMatch(object -> schema.block().attributes().entrySet().stream()
                        .anyMatch(entry -> {
                            Value value = Parts.child(object, entry.getKey());
                            NestedSchema inner = entry.getValue().nested();
                            return !value.isNull()
                                    && (!entry.getValue().computed() || (inner != null && wasConfigured(inner, value)));
                        }));
    }

    /** A set's elements have no keys, so a prior one is known by differing only in what the provider has filled in. */
    private static boolean mayStemFrom(BlockSchema schema, Value prior, Value configured) {
        if (!(prior instanceof MappingValue) || !(configured instanceof MappingValue)) {
            return Parts.same(prior, configured);
        }
        return prior.attributes().entrySet().stream().allMatch(entry -> {
            Value before = entry.getValue();
            Value now = Parts.child(configured, entry.getKey());
            if (Parts.same(before, now)) {
                return true;
            }
            AttributeSchema attribute = schema.attributes().get(entry.getKey());
            NestedSchema nested = attribute == null ? schema.blocks().get(entry.getKey()) : attribute.nested();
            if (before.type() instanceof Type.SetType) {
                return false;
            }
            return nested == null
                    ? attribute != null && attribute.computed() && now.isNull()
                    : eachMayStemFrom(nested, before, now);
        });
    }

    private static boolean eachMayStemFrom(NestedSchema schema, Value prior, Value configured) {
        return schema.nesting() == NestedSchema.Nesting.SINGLE
                ? prior.isNull() || mayStemFrom(schema.block(), prior, configured)
                : Parts.keys(prior).stream()
                        .allMatch(key ->
                                mayStemFrom(schema.block(), Parts.child(prior, key), Parts.child(configured, key)));
    }
}

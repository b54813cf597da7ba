package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a block may hold, in order of name. */
public record BlockSchema(Map<String, AttributeSchema> attributes, Map<String, NestedSchema> blocks) {
    public BlockSchema {
        if (!Collections.disjoint(attributes.keySet(), blocks.keySet())) {
            throw new IllegalArgumentException("An attribute and a block type cannot share a name");
        }
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
        blocks = Collections.unmodifiableMap(new TreeMap<>(blocks));
    }

    public BlockSchema(Map<String, AttributeSchema> attributes) {
        this(attributes, Map.of());
    }

    /** The type of the block's value, which has an attribute for each type of nested block too. */
    public Type.ObjectType type() {
        Map<String, Type> types = new HashMap<>();
        attributes.forEach((name, attribute) -> types.put(name, attribute.type()));
        blocks.forEach((name, nested) -> types.put(name, nested.type()));
        return Type.object(types);
    }
}

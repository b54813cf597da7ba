package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** What a block may hold, in order of name. */
public record BlockSchema(Map<String, AttributeSchema> attributes) {
    public BlockSchema {
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
    }

    /** The type of the block's value. */
    public Type.ObjectType type() {
        Map<String, Type> types = new HashMap<>();
        attributes.forEach((name, attribute) -> types.put(name, attribute.type()));
        return Type.object(types);
    }
}

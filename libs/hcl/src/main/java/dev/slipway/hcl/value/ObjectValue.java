package dev.slipway.hcl.value;

import java.util.LinkedHashMap;
import java.util.Map;

/** Named attributes, each with a type of its own. */
public final class ObjectValue extends MappingValue {
    ObjectValue(Contents<Map<String, Value>> contents, boolean sensitive) {
        super(contents, sensitive);
    }

    @Override
    public Type type() {
        return contents.type(attributes -> {
            Map<String, Type> types = new LinkedHashMap<>();
            attributes.forEach((name, value) -> types.put(name, value.type()));
            return Type.object(types);
        });
    }

    @Override
    Value with(Contents<Map<String, Value>> newContents, boolean newSensitive) {
        return new ObjectValue(newContents, newSensitive);
    }
}

package dev.slipway.hcl.value;

import java.util.Map;

/** Elements of one type, under string keys. */
public final class MapValue extends MappingValue {
    private final Type.MapType type;

    MapValue(Type.MapType type, Contents<Map<String, Value>> contents, boolean sensitive) {
        super(contents, sensitive);
        this.type = type;
    }

    public Type elementType() {
        return type.element();
    }

    @Override
    public Type.MapType type() {
        return type;
    }

    @Override
    Value with(Contents<Map<String, Value>> newContents, boolean newSensitive) {
        return new MapValue(type, newContents, newSensitive);
    }
}

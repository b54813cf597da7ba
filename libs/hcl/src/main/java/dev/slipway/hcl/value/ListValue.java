package dev.slipway.hcl.value;

import java.util.List;

/** Ordered elements of one type. */
public final class ListValue extends SequenceValue {
    private final Type.ListType type;

    ListValue(Type.ListType type, Contents<List<Value>> contents, boolean sensitive) {
        super(contents, sensitive);
        this.type = type;
    }

    public Type elementType() {
        return type.element();
    }

    @Override
    public Type.ListType type() {
        return type;
    }

    @Override
    Value with(Contents<List<Value>> newContents, boolean newSensitive) {
        return new ListValue(type, newContents, newSensitive);
    }
}

package dev.slipway.hcl.value;

import java.util.List;

/** Distinct elements of one type, in Terraform's order. Only the set as a whole can be sensitive. */
public final class SetValue extends SequenceValue {
    private final Type.SetType type;

    SetValue(Type.SetType type, Contents<List<Value>> contents, boolean sensitive) {
        super(contents, sensitive);
        this.type = type;
    }

    public Type elementType() {
        return type.element();
    }

    @Override
    public Type.SetType type() {
        return type;
    }

    @Override
    Value with(Contents<List<Value>> newContents, boolean newSensitive) {
        return new SetValue(type, newContents, newSensitive);
    }
}

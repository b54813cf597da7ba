package dev.slipway.hcl.value;

import java.util.List;

/** Ordered elements, each with a type of its own. */
public final class TupleValue extends SequenceValue {
    TupleValue(Contents<List<Value>> contents, boolean sensitive) {
        super(contents, sensitive);
    }

    @Override
    public Type type() {
        return contents.type(
                elements -> Type.tuple(elements.stream().map(Value::type).toList()));
    }

    @Override
    Value with(Contents<List<Value>> newContents, boolean newSensitive) {
        return new TupleValue(newContents, newSensitive);
    }
}

package dev.slipway.hcl.value;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A known list, set or tuple. */
public abstract sealed class SequenceValue implements Value permits ListValue, SetValue, TupleValue {
    final Contents<List<Value>> contents;
    private final boolean sensitive;

    SequenceValue(Contents<List<Value>> contents, boolean sensitive) {
        this.contents = contents;
        this.sensitive = sensitive;
    }

    /** A value of the same kind and element type. */
    abstract Value with(Contents<List<Value>> newContents, boolean newSensitive);

    @Override
    public List<Value> elements() {
        return contents.items;
    }

    @Override
    public boolean isSensitive() {
        return sensitive;
    }

    @Override
    public Value withSensitive(boolean newSensitive) {
        return with(contents, newSensitive);
    }

    @Override
    public boolean containsSensitive() {
        return sensitive || contents.containsSensitive;
    }

    @Override
    public Value unmarkDeep() {
        if (!contents.containsSensitive) {
            return unmark();
        }
        return with(
                Contents.ofElements(elements().stream().map(Value::unmarkDeep).toList()), false);
    }

    @Override
    public boolean isWhollyKnown() {
        return contents.whollyKnown;
    }

    @Override
    public int depth() {
        return contents.depth;
    }

    @Override
    public long nestedSize() {
        return contents.nestedSize;
    }

    @Override
    public long textLength() {
        return contents.textLength;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof SequenceValue that
                && contents.items.equals(that.contents.items)
                && type().equals(that.type());
    }

    @Override
    public final int hashCode() {
        return contents.hash();
    }

    @Override
    public String toString() {
        return ValueFormatter.singleLine(this);
    }
}

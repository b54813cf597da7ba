package dev.slipway.hcl.value;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A known map or object. */
public abstract sealed class MappingValue implements Value permits MapValue, ObjectValue {
    final Contents<Map<String, Value>> contents;
    private final boolean sensitive;

    MappingValue(Contents<Map<String, Value>> contents, boolean sensitive) {
        this.contents = contents;
        this.sensitive = sensitive;
    }

    /** A value of the same kind and element type. */
    abstract Value with(Contents<Map<String, Value>> newContents, boolean newSensitive);

    @Override
    public Map<String, Value> attributes() {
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
        Map<String, Value> unmarked = new LinkedHashMap<>(attributes());
        unmarked.replaceAll((name, value) -> value.unmarkDeep());
        return with(Contents.ofAttributes(unmarked), false);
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
        return other instanceof MappingValue that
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

package dev.slipway.hcl.value;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A value that only applying the plan will reveal. */
public record UnknownValue(Type type, Refinement refinement, boolean isSensitive) implements Value {
    public UnknownValue {
        type = Types.withoutOptional(type);
    }

    /** The known value that this must be, if its bounds leave only one; otherwise itself. */
    Value settled() {
        Bounds bounds = type instanceof Type.CollectionType ? Bounds.ofLength(this) : refinement.bounds();
        if (!refinement.notNull() || !bounds.isExact()) {
            return this;
        }
        if (!(type instanceof Type.CollectionType collection)) {
            return Value.of(bounds.least());
        }
        List<Value> elements = Collections.nCopies(bounds.least().intValueExact(), Value.unknown(collection.element()));
        return switch (collection) {
            case Type.ListType list -> Value.list(list.element(), elements);
            case Type.SetType set -> elements.size() <= 1 ? Value.set(set.element(), elements) : this;
            case Type.MapType map -> elements.isEmpty() ? Value.map(map.element(), Map.of()) : this;
        };
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new UnknownValue(type, refinement, sensitive);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof UnknownValue that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return 1;
    }

    @Override
    public String toString() {
        return ValueFormatter.singleLine(this);
    }
}

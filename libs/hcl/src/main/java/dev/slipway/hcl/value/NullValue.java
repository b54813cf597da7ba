package dev.slipway.hcl.value;

import org.jspecify.annotations.Nullable;

/** The absence of a value of some type. */
public record NullValue(Type type, boolean isSensitive) implements Value {
    public NullValue {
        type = Types.withoutOptional(type);
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new NullValue(type, sensitive);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NullValue that && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return ValueFormatter.singleLine(this);
    }
}

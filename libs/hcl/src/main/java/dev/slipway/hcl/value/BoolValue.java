package dev.slipway.hcl.value;

import org.jspecify.annotations.Nullable;

/** A known bool. */
public record BoolValue(boolean value, boolean isSensitive) implements Value {
    @Override
    public Type type() {
        return Type.BOOL;
    }

    @Override
    public boolean asBoolean() {
        return value;
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new BoolValue(value, sensitive);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof BoolValue that && value == that.value;
    }

    @Override
    public int hashCode() {
        return Boolean.hashCode(value);
    }

    @Override
    public String toString() {
        return ValueFormatter.singleLine(this);
    }
}

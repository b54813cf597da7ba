package dev.slipway.hcl.value;

import org.jspecify.annotations.Nullable;

/** A value that only applying the plan will reveal. */
public record UnknownValue(Type type, boolean isSensitive) implements Value {
    public UnknownValue {
        type = Types.withoutOptional(type);
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new UnknownValue(type, sensitive);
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

package dev.slipway.hcl.value;

import org.jspecify.annotations.Nullable;

/** A known string, in Unicode normal form C. */
public record StringValue(String value, boolean isSensitive) implements Value {
    public StringValue {
        value = Text.normalize(value);
    }

    @Override
    public Type type() {
        return Type.STRING;
    }

    @Override
    public String asString() {
        return value;
    }

    @Override
    public long textLength() {
        return value.length();
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new StringValue(value, sensitive);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof StringValue that && value.equals(that.value);
    }

    @Override
    public int hashCode() {
        return value.hashCode();
    }

    @Override
    public String toString() {
        return ValueFormatter.singleLine(this);
    }
}

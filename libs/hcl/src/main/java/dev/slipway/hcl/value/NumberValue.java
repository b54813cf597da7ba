package dev.slipway.hcl.value;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** A known number. */
public record NumberValue(BigDecimal value, boolean isSensitive) implements Value {
    private static final int LONGEST_UNCOUNTED = 20;

    public NumberValue {
        value = Numbers.normalize(value);
    }

    public boolean isWhole() {
        return value.scale() == 0;
    }

    @Override
    public Type type() {
        return Type.NUMBER;
    }

    @Override
    public BigDecimal asNumber() {
        return value;
    }

    /** Only a number that is long enough to matter counts. */
    @Override
    public long textLength() {
        int digits = Math.max(value.precision(), value.scale());
        return digits > LONGEST_UNCOUNTED ? digits : 0;
    }

    @Override
    public Value withSensitive(boolean sensitive) {
        return new NumberValue(value, sensitive);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NumberValue that && value.compareTo(that.value) == 0;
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

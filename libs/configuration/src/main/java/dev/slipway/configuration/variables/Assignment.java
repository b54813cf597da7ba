package dev.slipway.configuration.variables;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import org.jspecify.annotations.Nullable;

/** A value given for a variable, not yet converted, and its place if it came from a file. */
public record Assignment(Value value, @Nullable SourceRange range) {
    @Override
    public String toString() {
        return "Assignment[" + range + "]";
    }
}

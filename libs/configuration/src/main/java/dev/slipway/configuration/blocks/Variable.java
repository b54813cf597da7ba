package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A {@code variable} block. Its validations are a node of the graph.
 *
 * @param literal whether text from {@code -var} or the environment is the value itself, rather than an expression
 * @param defaultValue converted to the type, and not marked
 * @param sensitive also true of an ephemeral variable
 * @param deprecated the warning for whoever sets it
 */
public record Variable(
        String name,
        Type type,
        boolean literal,
        @Nullable Value defaultValue,
        @Nullable String description,
        boolean sensitive,
        boolean nullable,
        @Nullable String deprecated,
        SourceRange range) {
    public boolean isRequired() {
        return defaultValue == null;
    }

    public Value anyValue() {
        return Value.unknown(Types.withoutOptional(type)).markSensitiveIf(sensitive);
    }

    /** The warning, if there is one, for giving it a value at this place. */
    public Optional<Diagnostic> deprecation(SourceRange place) {
        return Optional.ofNullable(deprecated)
                .map(advice -> Diagnostic.warning("Deprecated variable \"" + name + "\"", advice, place));
    }

    @Override
    public String toString() {
        return "var." + name;
    }
}

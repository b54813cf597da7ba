package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/**
 * {@code name = expression}. An expression whose mistake was reported on loading is replaced by an unknown literal, so
 * that evaluation can go on and find others.
 *
 * @param text the start of the expression as written, for messages
 */
public record Argument(String name, Expression expression, String text) {
    public SourceRange range() {
        return expression.range();
    }

    /** A value of this argument in the type that it needs, or a {@link DiagnosticException}. */
    public Value convert(Value value, Type type) {
        try {
            return Conversions.convert(value, type);
        } catch (ConversionException e) {
            throw DiagnosticException.error(
                    "Invalid value for \"" + name + "\"",
                    "The value does not fit the type " + type + ": " + e.getMessage() + ".",
                    range());
        }
    }
}

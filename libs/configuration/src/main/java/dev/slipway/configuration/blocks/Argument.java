package dev.slipway.configuration.blocks;

import dev.slipway.configuration.legacy.LegacyValues;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * {@code name = expression}. An expression whose mistake was reported on loading is replaced by an unknown literal, so
 * that evaluation can go on and find others.
 *
 * @param text the start of the expression as written, for messages
 */
public record Argument(String name, Expression expression, String text) {
    /** Stands in for an argument whose mistake has been reported. */
    public static Argument unknown(String name, SourceRange range) {
        return new Argument(name, new Expression.Literal(Value.unknown(), range), name);
    }

    public SourceRange range() {
        return expression.range();
    }

    /**
     * A value of this argument in the type that it needs, or a {@link DiagnosticException}.
     *
     * @param warnings told if the value fits only by the rules of Terraform 0.11
     */
    public Value convert(Value value, Type type, Consumer<Diagnostic> warnings) {
        try {
            return Conversions.convert(value, type);
        } catch (ConversionException e) {
            return convertAsOlderForm(value, type, warnings)
                    .orElseThrow(() -> DiagnosticException.error(
                            "Invalid value for \"" + name + "\"",
                            "The value does not fit the type " + type + ": " + e.getMessage() + ".",
                            range()));
        }
    }

    /** For a value that does not convert: what Terraform 0.11 made of it, if anything. */
    public Optional<Value> convertAsOlderForm(Value value, Type type, Consumer<Diagnostic> warnings) {
        Optional<LegacyValues.Fitted> fitted = LegacyValues.fit(name, expression, value, type);
        fitted.map(LegacyValues.Fitted::warning).ifPresent(warnings);
        return fitted.map(LegacyValues.Fitted::value);
    }
}

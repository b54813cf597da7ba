package dev.slipway.configuration.variables;

import dev.slipway.configuration.Configuration;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Severity;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.value.Text;
import org.jspecify.annotations.Nullable;

/** The diagnostic for a value that no variable takes. */
public final class Undeclared {
    private Undeclared() {}

    public static Diagnostic variable(
            Severity severity, String name, Configuration configuration, @Nullable SourceRange range) {
        return new Diagnostic(
                severity,
                "Value for undeclared variable " + Text.quote(name),
                "The configuration declares no variable of that name."
                        + Suggestions.didYouMean(name, configuration.variables().keySet()),
                range);
    }
}

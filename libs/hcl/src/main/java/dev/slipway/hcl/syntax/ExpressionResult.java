package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.util.List;

/** A parsed expression or template. With errors, the expression is an unknown literal. */
public record ExpressionResult(Expression expression, List<Diagnostic> diagnostics) {
    public ExpressionResult {
        diagnostics = List.copyOf(diagnostics);
    }

    public boolean hasErrors() {
        return Diagnostic.hasErrors(diagnostics);
    }

    /** The expression, or a {@link DiagnosticException} if it had errors. */
    public Expression orThrow() {
        if (hasErrors()) {
            throw new DiagnosticException(diagnostics);
        }
        return expression;
    }
}

package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;

/**
 * An expression failed, but its shape is clear. That still decides the type of the other result of a conditional:
 * {@code x == null ? [] : ["${x.name}.example"]} is a list of strings.
 */
final class PartialFailure extends DiagnosticException {
    private static final long serialVersionUID = 1L;

    private final transient SourceRange origin;
    private final transient Value remains;

    PartialFailure(List<Diagnostic> errors, Expression origin, Value remains) {
        super(errors);
        this.origin = origin.range();
        this.remains = remains;
    }

    /** What stands for an expression whose evaluation threw {@code failure}. Each part that failed is unknown. */
    static Value remainsOf(Expression expression, DiagnosticException failure) {
        if (failure instanceof PartialFailure partial && partial.origin.equals(expression.range())) {
            return partial.remains;
        }
        return switch (expression) {
            case Expression.Parentheses parentheses -> remainsOf(parentheses.inner(), failure);
            case Expression.Interpolation interpolation -> remainsOf(interpolation.inner(), failure);
            case Expression.Template template -> Value.unknown(Type.STRING);
            case Expression.TemplateFor directive -> Value.unknown(Type.STRING);
            case Expression.Negate negate -> Value.unknown(Type.NUMBER);
            case Expression.Not not -> Value.unknown(Type.BOOL);
            case Expression.Operation operation ->
                Value.unknown(Operators.resultType(operation.rest().getFirst().operator()));
            default -> Value.unknown();
        };
    }
}

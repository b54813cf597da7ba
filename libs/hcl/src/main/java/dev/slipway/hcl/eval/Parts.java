package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** Evaluates the parts of one collection. It goes on after a part fails, to learn the shape of the whole. */
final class Parts {
    private final Evaluation evaluation;
    private long nestedSize;
    private long textLength;
    private List<Diagnostic> firstErrors = List.of();

    Parts(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    Value add(Expression part, Scope scope) {
        Attempt attempt = evaluation.attempt(part, scope);
        if (firstErrors.isEmpty()) {
            firstErrors = attempt.errors();
        }
        return count(attempt.value());
    }

    /** Counts a part as it is made, to stop at a limit before the memory is spent. */
    Value count(Value part) {
        nestedSize += part.nestedSize() + 1;
        textLength += part.textLength();
        evaluation.limits().checkTotals(nestedSize, textLength);
        return part;
    }

    /** Returns the whole, unless a part failed or it is past a limit. */
    Value finish(Expression expression, Value whole) {
        if (!firstErrors.isEmpty()) {
            throw new PartialFailure(firstErrors, expression, whole);
        }
        return evaluation.made(whole);
    }
}

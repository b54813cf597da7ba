package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** Evaluates the parts of one collection. It goes on after a part fails, to learn the shape of the whole. */
final class Parts {
    /** A long loop that fails in every round must end in that error, and not in the limit on steps. */
    private static final int MOST_FAILURES = 100;

    private final Evaluation evaluation;
    private int failures;
    private long nestedSize;
    private long textLength;
    private List<Diagnostic> firstErrors = List.of();

    Parts(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    Value add(Expression part, Scope scope) {
        if (failures > MOST_FAILURES) {
            throw new DiagnosticException(firstErrors);
        }
        Attempt attempt = evaluation.attempt(part, scope);
        report(attempt.errors());
        return count(attempt.value());
    }

    void report(List<Diagnostic> errors) {
        failures += errors.isEmpty() ? 0 : 1;
        if (firstErrors.isEmpty()) {
            firstErrors = errors;
        }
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

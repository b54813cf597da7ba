package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** The outcome of an evaluation that may have failed. The value of a failed one has only its shape. */
record Attempt(Value value, List<Diagnostic> errors) {
    boolean failed() {
        return !errors.isEmpty();
    }

    Value orThrow() {
        if (failed()) {
            throw new DiagnosticException(errors);
        }
        return value;
    }
}

package dev.slipway.hcl.value;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;

/** One of the {@link Limits} was passed. {@code try()} does not catch this, since that would change a result. */
public final class LimitException extends DiagnosticException {
    private static final long serialVersionUID = 1L;

    public LimitException(Diagnostic diagnostic) {
        super(diagnostic);
    }
}

package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Diagnostic;
import java.util.List;

/** A parsed file. With errors, the body holds the attributes and blocks that could be read. */
public record ParseResult(Body body, List<Diagnostic> diagnostics) {
    public ParseResult {
        diagnostics = List.copyOf(diagnostics);
    }

    public boolean hasErrors() {
        return Diagnostic.hasErrors(diagnostics);
    }
}

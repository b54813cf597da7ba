package dev.slipway.cli.console;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** Prints the answers, each as soon as it is there. */
interface Replies {
    void value(Value value);

    /** The result of {@code type()}. */
    void type(String description);

    void errors(List<Diagnostic> errors);

    /** The answer to a line with no expression. */
    void nothing();
}

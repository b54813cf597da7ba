package dev.slipway.cli.console;

import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.List;

/** Values as {@code terraform console} prints them, and errors on standard error. */
record TextReplies(Shell shell, ProblemReport report) implements Replies {
    @Override
    public void value(Value value) {
        shell.print(ValueFormatter.console(value) + "\n");
    }

    @Override
    public void type(String description) {
        shell.print(Printable.text(description) + "\n");
    }

    @Override
    public void errors(List<Diagnostic> errors) {
        shell.err().print(report.diagnostics(errors));
        shell.err().flush();
    }

    @Override
    public void nothing() {}
}

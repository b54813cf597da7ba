package dev.slipway.cli.commands;

import dev.slipway.cli.project.Project;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.contracts.api.Problem;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.Severity;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code slipway validate}. */
@Command(name = "validate", description = "Check a configuration, without a server.")
public final class ValidateCommand implements Callable<Integer> {
    private final Shell shell;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The configuration's directory. By default this one.")
    String directory = ".";

    @Mixin
    VariableOptions variables = new VariableOptions();

    @Mixin
    DisplayOptions display = new DisplayOptions();

    record Verdict(boolean valid, long errorCount, long warningCount, List<Problem> diagnostics) {}

    public ValidateCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() {
        Project project = new Project(shell, Project.directory(shell, directory));
        Project.Checked checked = project.validate(variables.sources());
        List<Diagnostic> found = checked.diagnostics();
        if (display.json) {
            DisplayOptions.printJson(
                    shell,
                    new Verdict(
                            !checked.hasErrors(),
                            count(found, Severity.ERROR),
                            count(found, Severity.WARNING),
                            found.stream().map(ProblemReport::problem).toList()));
        } else {
            Styles styles = display.styles(shell);
            shell.err().print(new ProblemReport(project::source, styles.err()).diagnostics(found));
            shell.err().flush();
            if (!checked.hasErrors()) {
                shell.print(styles.out().bold(styles.out().green("Success!")) + " The configuration is valid.\n");
            }
        }
        return checked.hasErrors() ? 1 : 0;
    }

    private static long count(List<Diagnostic> diagnostics, Severity severity) {
        return diagnostics.stream()
                .filter(diagnostic -> diagnostic.severity() == severity)
                .count();
    }
}

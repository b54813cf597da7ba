package dev.slipway.cli.console;

import dev.slipway.cli.commands.VariableOptions;
import dev.slipway.cli.project.Project;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code slipway console}. */
@Command(name = "console", description = "Evaluate expressions from standard input, without a server.")
public final class ConsoleCommand implements Callable<Integer> {
    private static final String NO_FILES = "No configuration files";

    private final Shell shell;

    @Parameters(arity = "0..1", paramLabel = "DIR", description = "The configuration's directory. By default this one.")
    String directory = ".";

    @Mixin
    VariableOptions variables = new VariableOptions();

    @Option(names = "-json", description = "Print one line of JSON for each line of input.")
    boolean json;

    @Option(names = "-no-color", description = "Use no colors.")
    boolean noColor;

    public ConsoleCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws IOException {
        Project project = new Project(shell, Project.directory(shell, directory));
        if (!project.hasFiles() && !variables.sources().isEmpty()) {
            throw new CommandException(
                    "-var and -var-file need a configuration that declares the variables, and this directory has none.");
        }
        Instant now = Instant.now();
        Project.Rehearsed rehearsed = project.rehearse(
                variables.sources(),
                new Phase.Applying(now, now, UUID.randomUUID().toString()));
        Replies text = new TextReplies(
                shell,
                new ProblemReport(project::source, Styles.of(shell, noColor).err()));

        List<Diagnostic> unreadable = errors(rehearsed.ofInput());
        if (!unreadable.isEmpty()) {
            text.errors(unreadable);
            return 1;
        }
        // The console is where one looks into such mistakes, so they do not stop it.
        List<Diagnostic> mistakes = errors(rehearsed.result().diagnostics());
        if (!mistakes.isEmpty()) {
            text.errors(mistakes);
            shell.err().println("Warning: what depends on the problems above is unknown.");
            shell.err().flush();
        }
        return answerAll(new Answers(rehearsed.result()::evaluate, json ? new JsonReplies(shell) : text));
    }

    private int answerAll(Answers answers) throws IOException {
        Entries entries = new Entries(shell);
        boolean succeeded = true;
        for (Optional<Entries.Entry> entry = entries.next(); entry.isPresent(); entry = entries.next()) {
            succeeded &= answers.answer(entry.get());
            if (shell.out().checkError()) {
                break;
            }
        }
        return succeeded ? 0 : 1;
    }

    /** The console needs no files. */
    private static List<Diagnostic> errors(List<Diagnostic> diagnostics) {
        return diagnostics.stream()
                .filter(found -> found.isError() && !found.summary().equals(NO_FILES))
                .toList();
    }
}

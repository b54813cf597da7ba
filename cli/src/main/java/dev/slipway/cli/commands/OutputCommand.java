package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.OutputReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code slipway output}. */
@Command(name = "output", description = "Show a stack's outputs.")
public final class OutputCommand implements Runnable {
    private final Shell shell;

    @Parameters(
            arity = "0..1",
            paramLabel = "NAME",
            description = "One output, which is shown even if it is sensitive.")
    @Nullable
    String name;

    @Mixin
    StackOption stack = new StackOption();

    @Option(names = "-raw", description = "Print one string, number or bool, with no quotes and no newline.")
    boolean raw;

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public OutputCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (raw && (display.json || name == null)) {
            throw new CommandException(
                    display.json ? "Use either -raw or -json." : "-raw needs the name of an output.");
        }
        String stackName = stack.in(shell, shell.directory()).require();
        Map<String, OutputView> outputs = Api.of(shell).outputs(stackName);
        if (name != null) {
            printOne(name, outputs, stackName);
        } else if (display.json) {
            DisplayOptions.printJson(shell, outputs);
        } else if (outputs.isEmpty()) {
            shell.err().println("The stack " + stackName + " has no outputs.");
        } else {
            shell.print(OutputReport.list(outputs));
        }
    }

    private void printOne(String wanted, Map<String, OutputView> outputs, String stackName) {
        OutputView output = outputs.get(wanted);
        if (output == null) {
            throw new CommandException("The stack " + stackName + " has no output \"" + wanted + "\"."
                    + Suggestions.didYouMean(wanted, outputs.keySet()));
        }
        if (raw) {
            shell.print(OutputReport.raw(wanted, output));
        } else {
            shell.print((display.json ? Printable.json(Json.text(output.value())) : OutputReport.value(output)) + "\n");
        }
    }
}

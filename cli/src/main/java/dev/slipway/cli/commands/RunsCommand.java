package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.RunView;
import java.time.ZoneId;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway runs}. */
@Command(name = "runs", description = "List runs, the newest first.")
public final class RunsCommand implements Runnable {
    private final Shell shell;

    @Mixin
    StackOption stack = new StackOption();

    @Option(names = "-all", description = "List the runs of every stack, as happens when none is named.")
    boolean all;

    @Option(names = "-limit", paramLabel = "N", description = "How many to list. By default 20.")
    int limit = 20;

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public RunsCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (limit < 1) {
            throw new CommandException("-limit must be at least 1, not " + limit + ".");
        }
        if (all && stack.name != null) {
            throw new CommandException("Use either -all or -stack.");
        }
        String name = all ? null : stack.in(shell, shell.directory()).find().orElse(null);
        Page<RunView> page = Api.of(shell).runs(name, limit);
        if (display.json) {
            DisplayOptions.printJson(shell, page);
        } else if (page.items().isEmpty()) {
            shell.err().println("There are no runs yet.");
        } else {
            shell.print(RunReport.table(page.items(), ZoneId.systemDefault()));
            if (page.next() != null) {
                shell.err().println("There are older runs. Raise -limit to see them.");
            }
        }
    }
}

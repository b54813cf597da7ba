package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway cancel}. */
@Command(name = "cancel", description = "Cancel a run, and wait for its steps to stop.")
public final class CancelCommand implements Runnable {
    private final Shell shell;

    @Mixin
    RunArgument run = new RunArgument();

    @Option(names = "-detach", description = "Do not wait.")
    boolean detach;

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public CancelCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        Api api = Api.of(shell);
        RunView view = api.cancel(run.id);
        if (!detach && !view.status().ended()) {
            shell.err().println("Waiting for the run's steps to stop.");
            view = api.awaitEnd(run.id);
        }
        if (display.json) {
            DisplayOptions.printJson(shell, view);
        } else {
            shell.print((view.status().ended() ? RunReport.ending(view) : "Cancelling run " + view.id() + ".") + "\n");
        }
    }
}

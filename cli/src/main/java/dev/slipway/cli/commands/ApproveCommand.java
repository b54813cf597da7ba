package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.RunView;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway approve}. */
@Command(name = "approve", description = "Apply the plan of a run that awaits approval.")
public final class ApproveCommand implements Callable<Integer> {
    private final Shell shell;

    @Mixin
    RunArgument run = new RunArgument();

    @Option(names = "-follow", description = "Show progress until the run ends, and exit with 1 unless it succeeds.")
    boolean follow;

    @Mixin
    JUnitOption junit = new JUnitOption();

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public ApproveCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws InterruptedException {
        junit.check(shell, follow ? null : "so add -follow");
        Api api = Api.of(shell);
        // A script approves straight after "apply -detach", when the plan may not be ready.
        api.awaitPlan(run.id);
        RunView approved = api.approve(run.id);
        if (follow) {
            return run.follow(shell, api, display, junit);
        }
        if (display.json) {
            DisplayOptions.printJson(shell, approved);
        } else {
            shell.print("Approved run " + approved.id() + ".\n");
            shell.err().println("To watch it: slipway show -follow " + approved.id());
        }
        return 0;
    }
}

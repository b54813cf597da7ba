package dev.slipway.cli.commands;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway plan}. */
@Command(name = "plan", description = "Show what an apply would change.")
public final class PlanCommand extends RunCommand {
    private static final int HAS_CHANGES = 2;

    @Option(names = "-detailed-exitcode", description = "Exit with 2 if there are changes.")
    boolean detailedExitCode;

    // A script may pass the same flags to plan and to apply, and a plan has nothing to approve.
    @Option(names = "-auto-approve", hidden = true)
    boolean autoApprove;

    public PlanCommand(Shell shell) {
        super(shell, Action.PLAN);
    }

    @Override
    boolean needsApproval() {
        return false;
    }

    @Override
    void checkFlags() {
        super.checkFlags();
        if (detailedExitCode && detach) {
            throw new CommandException(
                    "-detailed-exitcode needs the plan, and -detach does not wait for it. Use one of them.");
        }
    }

    @Override
    int exitCode(RunView ended) {
        boolean changes = ended.status() == RunStatus.SUCCEEDED
                && ended.changes() != null
                && ended.changes().any();
        return detailedExitCode && changes ? HAS_CHANGES : super.exitCode(ended);
    }
}

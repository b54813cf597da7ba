package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.project.StackName;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunView;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway resume}. */
@Command(name = "resume", description = "Carry the stack's failed run on from the steps that failed.")
public final class ResumeCommand extends RunCommand {
    @Option(names = "-auto-approve", description = "Apply the plan without asking.")
    boolean autoApprove;

    @Option(names = "-rerun-interrupted", description = "Also repeat the steps that may or may not have run.")
    boolean rerunInterrupted;

    public ResumeCommand(Shell shell) {
        super(shell, Action.APPLY);
    }

    @Override
    boolean needsApproval() {
        return !autoApprove;
    }

    @Override
    boolean rerunsInterrupted() {
        return rerunInterrupted;
    }

    @Override
    void checkFlags() {
        if (planning.destroy || planning.refreshOnly || freshState) {
            throw new CommandException("resume goes on with what the failed run was doing, so it takes none of"
                    + " -destroy, -refresh-only and -fresh-state.");
        }
        super.checkFlags();
    }

    @Override
    Optional<RunView> resumed(Api api, StackName stack) {
        return Optional.of(FailedRun.of(api, stack.require()));
    }
}

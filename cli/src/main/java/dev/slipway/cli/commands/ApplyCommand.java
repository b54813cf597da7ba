package dev.slipway.cli.commands;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Action;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway apply}. */
@Command(name = "apply", description = "Create, change and provision what a configuration describes.")
public final class ApplyCommand extends RunCommand {
    @Option(names = "-auto-approve", description = "Apply the plan without asking.")
    boolean autoApprove;

    public ApplyCommand(Shell shell) {
        super(shell, Action.APPLY);
    }

    @Override
    boolean needsApproval() {
        return !autoApprove;
    }
}

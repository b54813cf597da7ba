package dev.slipway.cli.commands;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.Action;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway destroy}. */
@Command(name = "destroy", description = "Destroy every resource of a stack.")
public final class DestroyCommand extends RunCommand {
    @Option(names = "-auto-approve", description = "Destroy without asking.")
    boolean autoApprove;

    public DestroyCommand(Shell shell) {
        super(shell, Action.DESTROY);
    }

    @Override
    boolean needsApproval() {
        return !autoApprove;
    }
}

package dev.slipway.cli.state;

import dev.slipway.cli.report.JsonReport;
import dev.slipway.cli.shell.Shell;
import picocli.CommandLine.Command;

/** {@code slipway state pull}. */
@Command(name = "state pull", description = "Print a stack's state as a terraform.tfstate, with its sensitive values.")
final class PullCommand extends StateCommand {
    PullCommand(Shell shell) {
        super(shell);
    }

    @Override
    public void run() {
        shell.print(JsonReport.indented(api().pull(stackName().require())));
    }
}

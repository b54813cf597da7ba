package dev.slipway.cli.state;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StateRequest;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway state mv}. */
@Command(name = "state mv", description = "Give a module, a resource or an instance another address.")
final class MoveCommand extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "FROM", description = "Its address in the state.")
    String from = "";

    @Parameters(index = "1", paramLabel = "TO", description = "Its address in the configuration.")
    String to = "";

    MoveCommand(Shell shell) {
        super(shell);
    }

    @Override
    StateChangeView change() {
        return api().move(stackName().require(), new StateRequest.Move(from, to, dryRun));
    }

    @Override
    Stream<String> describe(StateChangeView change) {
        return change.objects().stream()
                .map(object -> (dryRun ? "Would move " : "Moved ") + object.from() + " to " + object.to());
    }
}

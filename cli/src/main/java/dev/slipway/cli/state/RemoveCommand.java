package dev.slipway.cli.state;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.api.StateRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway state rm}. */
@Command(name = "state rm", description = "Forget resource instances, without destroying them.")
final class RemoveCommand extends ChangeCommand {
    @Parameters(arity = "1..*", paramLabel = "ADDRESS", description = "A module, a resource or an instance.")
    List<String> addresses = new ArrayList<>();

    RemoveCommand(Shell shell) {
        super(shell);
    }

    @Override
    StateChangeView change() {
        return api().remove(stackName().require(), new StateRequest.Remove(addresses, dryRun));
    }

    @Override
    Stream<String> describe(StateChangeView change) {
        return change.objects().stream().map(object -> (dryRun ? "Would remove " : "Removed ") + object.from());
    }
}

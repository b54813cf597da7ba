package dev.slipway.cli.state;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.Target;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code slipway state list}. */
@Command(name = "state list", description = "List the resource instances in a stack's state.")
final class ListCommand extends StateCommand {
    @Parameters(paramLabel = "ADDRESS", description = "List only what is in these modules, resources or instances.")
    List<String> filters = new ArrayList<>();

    ListCommand(Shell shell) {
        super(shell);
    }

    @Override
    public void run() {
        List<Target> targets = filters.stream().map(ListCommand::parse).toList();
        List<InstanceAddress> instances = api().addresses(stackName().require()).stream()
                .map(address -> ObjectAddress.parse(address).instance())
                .distinct()
                .sorted()
                .toList();
        for (Target target : targets) {
            if (instances.stream().noneMatch(target::contains)) {
                throw new CommandException("The state has no " + target + ".");
            }
        }
        printLines(instances.stream()
                .filter(instance -> targets.isEmpty() || targets.stream().anyMatch(target -> target.contains(instance)))
                .map(InstanceAddress::toString));
    }

    private static Target parse(String address) {
        try {
            return Target.parse(address);
        } catch (IllegalArgumentException e) {
            throw new CommandException(e.getMessage() + ".", e);
        }
    }
}

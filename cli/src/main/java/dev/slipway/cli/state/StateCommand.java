package dev.slipway.cli.state;

import dev.slipway.cli.client.StateApi;
import dev.slipway.cli.client.Transport;
import dev.slipway.cli.project.StackName;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands about a state share. */
abstract class StateCommand implements Runnable {
    final Shell shell;

    @Option(
            names = "-stack",
            paramLabel = "NAME",
            description = "The stack. By default SLIPWAY_STACK, or the name in .slipway/stack.")
    @Nullable
    String stack;

    @Option(names = "-no-color", description = "Use no colors.")
    boolean noColor;

    StateCommand(Shell shell) {
        this.shell = shell;
    }

    StateApi api() {
        return new StateApi(Transport.of(shell));
    }

    StackName stackName() {
        return new StackName(shell, stack, shell.directory());
    }

    /** Addresses come from files and configurations, so a line is made fit to show. */
    void printLines(Stream<String> lines) {
        shell.print(lines.map(line -> Printable.text(line) + "\n").collect(Collectors.joining()));
    }
}

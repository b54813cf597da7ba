package dev.slipway.cli.commands;

import dev.slipway.cli.project.StackName;
import dev.slipway.cli.shell.Shell;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code -stack}. */
final class StackOption {
    @Option(
            names = "-stack",
            paramLabel = "NAME",
            description = "The stack. By default SLIPWAY_STACK, or the name in .slipway/stack.")
    @Nullable
    String name;

    StackName in(Shell shell, Path directory) {
        return new StackName(shell, name, directory);
    }
}

package dev.slipway.cli;

import dev.slipway.cli.commands.VersionCommand;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code slipway} command. */
@Command(name = "slipway", subcommands = VersionCommand.class)
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        System.exit(execute(args));
    }

    /** Runs one command in this process, and returns its exit code. */
    public static int execute(String... args) {
        return new CommandLine(new Main()).execute(args);
    }
}

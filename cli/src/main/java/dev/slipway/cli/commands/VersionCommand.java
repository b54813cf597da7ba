package dev.slipway.cli.commands;

import dev.slipway.cli.shell.Shell;
import dev.slipway.contracts.Release;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code slipway version}. */
@Command(name = "version", description = "Show the version of this build.")
public final class VersionCommand implements Runnable {
    private final Shell shell;

    @Option(names = "-json", description = "Print JSON.")
    boolean json;

    record Version(String version) {}

    public VersionCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void run() {
        if (json) {
            DisplayOptions.printJson(shell, new Version(Release.version()));
        } else {
            shell.print("Slipway v" + Release.version() + "\n");
        }
    }
}

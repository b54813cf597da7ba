package dev.slipway.cli.commands;

import dev.slipway.contracts.Release;
import picocli.CommandLine.Command;

/** {@code slipway version}. */
@Command(name = "version", description = "Show the version of this build.")
public final class VersionCommand implements Runnable {
    @Override
    public void run() {
        System.out.println("Slipway v" + Release.version());
    }
}

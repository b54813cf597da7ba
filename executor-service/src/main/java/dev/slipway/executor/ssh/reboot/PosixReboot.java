package dev.slipway.executor.ssh.reboot;

import dev.slipway.contracts.work.Connection;
import dev.slipway.contracts.work.RunScripts;
import java.util.List;

/** Asks a Unix host to restart. Every init system has a {@code reboot}. */
public final class PosixReboot {
    private static final String SCRIPT = "PATH=$PATH:/sbin:/usr/sbin\nreboot\n";

    private PosixReboot() {}

    public static RunScripts over(Connection connection) {
        return new RunScripts(connection, List.of(new RunScripts.Script(SCRIPT, null, false)), true, false, false);
    }
}

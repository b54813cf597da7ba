package dev.slipway.executor.ssh.reboot;

import dev.slipway.contracts.work.Reboot;
import dev.slipway.contracts.work.RunScripts;
import java.util.List;

/** Asks a Unix host to restart. Every init system has a {@code reboot}. */
public final class PosixReboot {
    private static final String SCRIPT = "PATH=$PATH:/sbin:/usr/sbin\nreboot\n";

    private PosixReboot() {}

    public static RunScripts script(Reboot work) {
        return new RunScripts(
                work.connection(), List.of(new RunScripts.Script(SCRIPT, null, false)), work.sudo(), false, false);
    }
}

package dev.slipway.configuration.provisioners;

import java.time.Duration;
import java.util.Optional;

/** How a provisioner is run, whatever it does. An argument that its type lacks has its default. */
public record Manner(Duration timeout, int retries, boolean sudo, boolean pty, boolean failFast) {
    private static final int MOST_RETRIES = 100;

    public static Manner read(Settings settings, ProvisionerType type, Settings connection) {
        if (connection.text("target_platform").equals(Optional.of("windows"))) {
            refuseOnWindows(settings, "sudo", "Connect as an administrator, whose SSH login is elevated.");
            refuseOnWindows(settings, "pty", "A script there has no terminal.");
        }
        return new Manner(
                settings.duration("timeout", type.defaultTimeout()),
                settings.number("retries", 0, MOST_RETRIES).orElse(0),
                settings.flag("sudo").orElse(false),
                settings.flag("pty").orElse(false),
                settings.flag("fail_fast").orElse(false));
    }

    private static void refuseOnWindows(Settings settings, String name, String advice) {
        if (settings.flag(name).orElse(false)) {
            settings.reject(name, "Not supported on Windows", "Remove " + name + " = true. " + advice);
        }
    }
}

package dev.slipway.configuration.provisioners;

import java.time.Duration;

/** How a provisioner is run, whatever it does. An argument that its type lacks has its default. */
public record Manner(Duration timeout, int retries, boolean sudo, boolean pty, boolean failFast) {
    private static final int MOST_RETRIES = 100;

    public static Manner read(Settings settings, ProvisionerType type) {
        return new Manner(
                settings.duration("timeout", type.defaultTimeout()),
                settings.number("retries", 0, MOST_RETRIES).orElse(0),
                settings.flag("sudo").orElse(false),
                settings.flag("pty").orElse(false),
                settings.flag("fail_fast").orElse(false));
    }
}

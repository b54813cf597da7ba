package dev.slipway.contracts.work;

import dev.slipway.contracts.WireName;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A supervised process, as the {@code service} provisioner describes it.
 *
 * @param name letters, digits, dots, dashes and underscores, beginning with a letter or a digit
 * @param command for {@code /bin/sh}, or for {@code cmd} on Windows
 * @param workingDirectory absent for the home directory, at which a relative path starts
 */
public record Service(
        String name,
        String command,
        @Nullable String workingDirectory,
        Map<String, String> environment,
        Restart restart,
        @Nullable Readiness ready) {
    public enum Restart implements WireName {
        ALWAYS,
        ON_FAILURE,
        NEVER
    }

    /** Exactly one of a port, a URL and a command, which the host itself tries. */
    public record Readiness(
            @Nullable Integer port,
            @Nullable String http,
            @Nullable String command,
            Duration timeout) {}

    @Override
    public String toString() {
        return "Service[" + name + "]";
    }
}

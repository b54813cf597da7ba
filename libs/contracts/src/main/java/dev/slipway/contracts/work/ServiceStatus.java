package dev.slipway.contracts.work;

import dev.slipway.contracts.WireName;
import org.jspecify.annotations.Nullable;

/**
 * How a service is on its host.
 *
 * @param supervisor {@code systemd}, {@code systemd-user}, {@code script} or {@code task}; empty if it is absent
 * @param restarts how often the supervisor has started it again
 */
public record ServiceStatus(
        State state, String supervisor, @Nullable Long pid, int restarts, boolean startsAtBoot) {
    public enum State implements WireName {
        RUNNING,
        RESTARTING,
        STOPPED,
        FAILED,
        ABSENT
    }
}

package dev.slipway.state;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The state service's settings. */
@ConfigMapping(prefix = "slipway.state")
public interface StateSettings {
    /** How long a claim lasts without a renewal. */
    @WithDefault("10s")
    Duration lease();

    /** How long a batch may go without an executor before it is given up. */
    @WithDefault("1h")
    Duration queueTimeout();

    /** The same, once its run is being cancelled. */
    @WithDefault("30s")
    Duration cancelTimeout();

    /** How long the executor that has a run's workspace may be silent before the run's local work is given up. */
    @WithDefault("30s")
    Duration workspaceTimeout();

    /** How long history and unused bundles are kept. Zero keeps them for good. */
    @WithDefault("0")
    Duration retention();

    @WithDefault("1h")
    Duration pruneInterval();

    /** The partitions of each topic that the service creates, which bound the replicas that share its work. */
    @WithDefault("12")
    int partitions();
}

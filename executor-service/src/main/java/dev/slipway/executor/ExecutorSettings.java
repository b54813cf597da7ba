package dev.slipway.executor;

import dev.slipway.contracts.messages.Topics;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;

/** An executor's settings. */
@ConfigMapping(prefix = "slipway.executor")
public interface ExecutorSettings {
    @WithDefault("${slipway.state-url}")
    URI stateUrl();

    @WithDefault("${slipway.service-token}")
    String serviceToken();

    @WithDefault(Topics.DEFAULT_POOL)
    String pool();

    /** How many batches, and so hosts, it works on at once. */
    @WithDefault("200")
    int capacity();

    /** How many bytes of a step's output are stored. Past that, the start and the end are kept. */
    @WithDefault("16777216")
    long stepOutputBytes();
}

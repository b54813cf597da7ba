package dev.slipway.executor;

import dev.slipway.contracts.messages.Topics;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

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

    /** Whether this is the local server, whose runs work in their callers' directories. */
    @WithDefault("${slipway.gateway.local:false}")
    boolean localServer();

    /** Whether other runs may do local work, each in a copy of its bundle. */
    @WithDefault("${slipway.local-work:false}")
    boolean localWork();

    /** Where those copies are kept. */
    @WithDefault("${java.io.tmpdir}")
    Path workspaceDirectory();

    /** The executor's variables that their commands get, besides a few harmless ones. */
    Optional<List<String>> passEnvironment();
}

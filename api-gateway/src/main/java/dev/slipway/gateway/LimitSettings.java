package dev.slipway.gateway;

import dev.slipway.contracts.planning.RunSettings;
import io.quarkus.runtime.configuration.MemorySize;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;

/** How large a request and its configuration may be. */
@ConfigMapping(prefix = "slipway.limits")
public interface LimitSettings {
    @WithDefault("32M")
    MemorySize requestSize();

    @WithDefault("512M")
    MemorySize bundleSize();

    @WithDefault("2G")
    MemorySize unpackedSize();

    @WithDefault("50000")
    int bundleFiles();

    @WithDefault("8M")
    MemorySize fileSize();

    @WithDefault("200")
    int nestingDepth();

    @WithDefault("100000")
    int instances();

    @WithDefault("1000000")
    int elements();

    /** For each token, on each gateway. 0 lifts the limit. */
    @WithDefault("200")
    int requestsPerSecond();

    default RunSettings.Limits ofRuns() {
        return new RunSettings.Limits(fileSize().asLongValue(), nestingDepth(), instances(), elements());
    }
}

package dev.slipway.executor.plugin;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Where an executor gets its plugins, and which it may run. */
@ConfigMapping(prefix = "slipway.plugin")
public interface PluginSettings {
    /** Mirrors, with colons between them. */
    Optional<String> dir();

    /** The providers that a run may use unless it works in its caller's directory, such as {@code hashicorp/*}. */
    Optional<List<String>> allow();

    @WithDefault("true")
    boolean download();

    /** Where downloads are kept, and packed plugins are unpacked. */
    @WithDefault("${XDG_CACHE_HOME:${user.home}/.cache}/slipway/plugins")
    Path cache();

    /** Each is {@code HOST=URL}: the registry to ask for the providers of that host. */
    Optional<List<String>> registries();
}

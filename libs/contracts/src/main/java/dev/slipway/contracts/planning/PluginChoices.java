package dev.slipway.contracts.planning;

import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginSchema;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which plugins a run uses, and for what. The plan keeps this, so that its apply reads the files as the plan did.
 *
 * @param providers by source address
 * @param resources by address, the blocks that go to a plugin although their type is built in, each with words that
 *     complete "because ..."
 */
public record PluginChoices(Map<String, Described> providers, Map<String, String> resources) {
    public static final PluginChoices NONE = new PluginChoices(Map.of(), Map.of());

    /** A plugin at its exact version, and the schemas that the run needs of it. */
    public record Described(Plugin plugin, PluginSchema schema) {}

    public Optional<Plugin> plugin(String provider) {
        return Optional.ofNullable(providers.get(provider)).map(Described::plugin);
    }

    /** The plugin for the calls about an object; absent if it is a built-in provider's. */
    public @Nullable Plugin pluginFor(ResourceOrigin origin) {
        return origin.byPlugin() ? plugin(origin.provider()).orElseThrow() : null;
    }
}

package dev.slipway.planner.plan;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.plugins.ProviderSources;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.configuration.state.StoredForms;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.Plugin;
import java.util.Objects;
import java.util.Optional;

/** Brings a stored object into the form in which this run's plugin would have stored it, as far as that needs no call. */
final class PluginObjects {
    private PluginObjects() {}

    /** The object is returned as it is if a built-in provider is to have it, or if its plugin was not found. */
    static StoredResource adapt(StoredResource stored, InstanceAddress address, Configuration configuration) {
        ResourceOrigin origin = stored.origin();
        Optional<Resource> block = configuration.resource(address.resource());
        if (!block.map(Resource::byPlugin).orElse(origin.byPlugin())) {
            return stored;
        }
        String provider =
                block.map(Resource::providerSource).orElseGet(() -> ProviderSources.canonical(origin.provider()));
        Optional<Plugin> plugin = configuration.plugins().choices().plugin(provider);
        Optional<ResourceSchema> schema = configuration.plugins().schema(provider, Mode.MANAGED, address.type());
        if (plugin.isEmpty() || schema.isEmpty()) {
            return stored;
        }
        ResourceOrigin adapted = origin.withPlugin(
                provider, ProviderSources.canonicalConfiguration(origin.providerConfiguration()), plugin.get());
        StoredResource owned = stored.with(adapted, stored.teardown());
        return Objects.equals(origin.plugin(), adapted.plugin())
                        && stored.object().stateFields() != null
                ? owned
                : owned.with(StoredForms.typed(StoredForms.of(stored, address.type()), schema.get()));
    }
}

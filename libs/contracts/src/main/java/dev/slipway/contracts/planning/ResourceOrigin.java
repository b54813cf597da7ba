package dev.slipway.contracts.planning;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.WireName;
import dev.slipway.contracts.work.Plugin;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to remove an instance when its block is gone.
 *
 * @param provider the provider's source address
 * @param providerConfiguration as Terraform's state spells it, such as {@code module.a.provider["source"].alias}
 * @param dependencies the resources that it depends on, directly or not
 * @param providerArguments the encoded value of its {@code provider} block; absent if it had none
 * @param plugin the source and version of the plugin that last planned it; absent until one has
 */
public record ResourceOrigin(
        String provider,
        String providerConfiguration,
        ProviderKind providerKind,
        String pool,
        List<String> dependencies,
        boolean createBeforeDestroy,
        @Nullable String providerArguments,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Plugin plugin) {

    public ResourceOrigin(
            String provider,
            String providerConfiguration,
            ProviderKind providerKind,
            String pool,
            List<String> dependencies,
            boolean createBeforeDestroy,
            @Nullable String providerArguments) {
        this(
                provider,
                providerConfiguration,
                providerKind,
                pool,
                dependencies,
                createBeforeDestroy,
                providerArguments,
                null);
    }

    public ResourceOrigin(
            String provider,
            String providerConfiguration,
            ProviderKind providerKind,
            String pool,
            List<String> dependencies,
            boolean createBeforeDestroy) {
        this(provider, providerConfiguration, providerKind, pool, dependencies, createBeforeDestroy, null);
    }

    public enum ProviderKind implements WireName {
        BUILT_IN,
        PLUGIN
    }

    public ResourceOrigin withDependencies(List<String> others) {
        return new ResourceOrigin(
                provider,
                providerConfiguration,
                providerKind,
                pool,
                others,
                createBeforeDestroy,
                providerArguments,
                plugin);
    }

    public ResourceOrigin withProviderArguments(@Nullable String others) {
        return new ResourceOrigin(
                provider, providerConfiguration, providerKind, pool, dependencies, createBeforeDestroy, others, plugin);
    }

    public ResourceOrigin creatingBeforeDestroy() {
        return new ResourceOrigin(
                provider, providerConfiguration, providerKind, pool, dependencies, true, providerArguments, plugin);
    }

    /** As an object of this plugin. A lock file's hashes are left out, since each run reads them anew. */
    public ResourceOrigin withPlugin(String source, String configuration, Plugin used) {
        return new ResourceOrigin(
                source,
                configuration,
                ProviderKind.PLUGIN,
                pool,
                dependencies,
                createBeforeDestroy,
                providerArguments,
                new Plugin(used.source(), "", used.version(), List.of()));
    }

    public boolean byPlugin() {
        return providerKind == ProviderKind.PLUGIN;
    }
}

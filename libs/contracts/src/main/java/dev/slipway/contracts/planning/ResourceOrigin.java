package dev.slipway.contracts.planning;

import dev.slipway.contracts.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What it takes to remove an instance when its block is gone.
 *
 * @param provider the provider's source address
 * @param providerConfiguration as Terraform's state spells it, such as {@code module.a.provider["source"].alias}
 * @param dependencies the resources that it depends on, directly or not
 * @param providerArguments the encoded value of its {@code provider} block; absent if it had none
 */
public record ResourceOrigin(
        String provider,
        String providerConfiguration,
        ProviderKind providerKind,
        String pool,
        List<String> dependencies,
        boolean createBeforeDestroy,
        @Nullable String providerArguments) {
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
                provider, providerConfiguration, providerKind, pool, others, createBeforeDestroy, providerArguments);
    }

    public ResourceOrigin withProviderArguments(@Nullable String others) {
        return new ResourceOrigin(
                provider, providerConfiguration, providerKind, pool, dependencies, createBeforeDestroy, others);
    }
}

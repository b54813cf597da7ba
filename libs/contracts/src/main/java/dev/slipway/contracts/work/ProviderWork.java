package dev.slipway.contracts.work;

import org.jspecify.annotations.Nullable;

/** A call to a provider. */
public sealed interface ProviderWork extends Work permits PlanResources, ApplyResource, ReadData {
    /** The provider's source address. */
    String provider();

    String type();

    /** The encoded value of its {@code provider} block; absent if there is none. */
    @Nullable
    String providerArguments();

    /** The plugin to call, at an exact version; absent for a built-in type. */
    @Nullable
    Plugin plugin();
}

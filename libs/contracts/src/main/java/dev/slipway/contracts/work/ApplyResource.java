package dev.slipway.contracts.work;

import org.jspecify.annotations.Nullable;

/**
 * Asks a provider to create, update or delete one instance.
 *
 * @param prior absent for a create
 * @param configuration absent for a delete
 * @param approved the attributes as the plan showed them, which the outcome may not contradict; absent for a delete
 * @param ignored matters only for an update
 * @param address the instance's, for messages
 */
public record ApplyResource(
        String provider,
        String type,
        @Nullable ResourceObject prior,
        @Nullable String configuration,
        @Nullable String approved,
        IgnoredChanges ignored,
        @Nullable String providerArguments,
        @Nullable Plugin plugin,
        @Nullable String address)
        implements ProviderWork {
    public ApplyResource(
            String provider,
            String type,
            @Nullable ResourceObject prior,
            @Nullable String configuration,
            @Nullable String approved,
            IgnoredChanges ignored,
            @Nullable String providerArguments) {
        this(provider, type, prior, configuration, approved, ignored, providerArguments, null, null);
    }

    public ApplyResource(
            String provider,
            String type,
            @Nullable ResourceObject prior,
            @Nullable String configuration,
            @Nullable String approved,
            IgnoredChanges ignored) {
        this(provider, type, prior, configuration, approved, ignored, null);
    }
}

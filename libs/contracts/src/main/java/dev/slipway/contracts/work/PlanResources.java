package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks a provider to refresh and plan some objects of one type. It changes nothing.
 *
 * @param refresh false to take each prior object as it is
 */
public record PlanResources(
        String provider,
        String type,
        boolean refresh,
        IgnoredChanges ignored,
        List<Instance> instances,
        @Nullable String providerArguments,
        @Nullable Plugin plugin)
        implements ProviderWork {
    public PlanResources(
            String provider,
            String type,
            boolean refresh,
            IgnoredChanges ignored,
            List<Instance> instances,
            @Nullable String providerArguments) {
        this(provider, type, refresh, ignored, instances, providerArguments, null);
    }

    public PlanResources(
            String provider, String type, boolean refresh, IgnoredChanges ignored, List<Instance> instances) {
        this(provider, type, refresh, ignored, instances, null);
    }

    /**
     * One object.
     *
     * @param importId if there is no {@code prior}, the object to import as one
     * @param configuration absent if the object is only to be refreshed
     * @param replace asks for a new object even if the prior one could be kept
     */
    public record Instance(
            String address,
            @Nullable ResourceObject prior,
            @Nullable String importId,
            @Nullable String configuration,
            boolean replace) {}
}

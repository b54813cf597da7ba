package dev.slipway.contracts.planning;

import dev.slipway.contracts.WireName;
import java.util.List;

/**
 * What it takes to remove an instance when its block is gone.
 *
 * @param provider the provider's source address
 * @param dependencies the resources that it depends on, directly or not
 */
public record ResourceOrigin(String provider, ProviderKind providerKind, String pool, List<String> dependencies) {
    public enum ProviderKind implements WireName {
        BUILT_IN
    }
}

package dev.slipway.contracts.work;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Asks a provider to read some instances of one data source, whose configurations are wholly known. */
public record ReadData(
        String provider,
        String type,
        List<String> configurations,
        @Nullable String providerArguments,
        @Nullable Plugin plugin)
        implements ProviderWork {
    public ReadData(String provider, String type, List<String> configurations, @Nullable String providerArguments) {
        this(provider, type, configurations, providerArguments, null);
    }

    public ReadData(String provider, String type, List<String> configurations) {
        this(provider, type, configurations, null);
    }
}

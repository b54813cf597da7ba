package dev.slipway.executor.logical;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.executor.provider.Provider;
import java.util.Map;

/** The providers that need no download. */
public final class BuiltInProviders {
    private BuiltInProviders() {}

    /** By source address. */
    public static Map<String, Provider> all() {
        return Map.of(
                BuiltInSchemas.TERRAFORM_PROVIDER, new LogicalProvider("terraform_data", new TerraformData()),
                BuiltInSchemas.NULL_PROVIDER, new LogicalProvider("null_resource", new NullResource()));
    }
}

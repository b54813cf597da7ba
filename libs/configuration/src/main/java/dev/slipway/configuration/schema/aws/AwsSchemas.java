package dev.slipway.configuration.schema.aws;

import dev.slipway.configuration.schema.ProviderSchema;
import java.util.Map;

/** The AWS provider's block, resource types and data sources. */
public final class AwsSchemas {
    public static final ProviderSchema ALL = new ProviderSchema(ProviderBlockSchema.schema(), Map.of(), Map.of());

    private AwsSchemas() {}
}

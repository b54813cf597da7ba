package dev.slipway.configuration.schema.openstack;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.ProviderSchema;
import java.util.Map;

/** The OpenStack provider's block, resource types and data sources. */
public final class OpenStackSchemas {
    public static final ProviderSchema ALL = new ProviderSchema(new BlockBuilder().build(), Map.of(), Map.of());

    private OpenStackSchemas() {}
}

package dev.slipway.configuration.schema.vsphere;

import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.ProviderSchema;
import java.util.Map;

/** The vSphere provider's block, resource types and data sources. */
public final class VsphereSchemas {
    public static final ProviderSchema ALL = new ProviderSchema(new BlockBuilder().build(), Map.of(), Map.of());

    private VsphereSchemas() {}
}

package dev.slipway.configuration.schema;

import java.util.Map;

/** What a built-in cloud provider offers: the arguments of its {@code provider} block, and its types by name. */
public record ProviderSchema(
        BlockSchema arguments, Map<String, ResourceSchema> resources, Map<String, ResourceSchema> dataSources) {
    /** For a provider whose block takes no arguments. */
    static final ProviderSchema PLAIN = new ProviderSchema(new BlockSchema(Map.of()), Map.of(), Map.of());
}

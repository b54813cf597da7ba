package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * The {@code provider} block of a built-in cloud. Its resources depend on it.
 *
 * @param configuration what {@link Resource#provider} calls it
 */
public record ProviderBlock(
        PartAddress address,
        String configuration,
        BlockSchema schema,
        Content content,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public ProviderBlock {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public ProviderBlock withDependencies(List<Address> others) {
        return new ProviderBlock(address, configuration, schema, content, others, range);
    }
}

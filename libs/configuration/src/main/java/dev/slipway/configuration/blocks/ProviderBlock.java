package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * A {@code provider} block as a built-in cloud or a plugin reads it. The resources of that kind depend on it.
 */
public record ProviderBlock(
        PartAddress address,
        Key key,
        BlockSchema schema,
        Content content,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    /** The configuration as {@link Resource#provider} spells it, and which kind of provider reads the block. */
    public record Key(String configuration, boolean plugin) {}

    public ProviderBlock {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public ProviderBlock withDependencies(List<Address> others) {
        return new ProviderBlock(address, key, schema, content, others, range);
    }
}

package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** A block that only a plugin or an absent module could read. It is evaluated to find its mistakes. */
public record PluginBlock(PartAddress address, Content content, List<Address> dependencies, SourceRange range)
        implements Node {
    public PluginBlock {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public PluginBlock withDependencies(List<Address> others) {
        return new PluginBlock(address, content, others, range);
    }
}

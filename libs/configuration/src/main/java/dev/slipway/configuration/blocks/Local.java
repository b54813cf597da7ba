package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** One entry of a {@code locals} block. */
public record Local(LocalAddress address, Argument value, List<Address> dependencies, SourceRange range)
        implements Node {
    public Local {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public Local withDependencies(List<Address> others) {
        return new Local(address, value, others, range);
    }
}

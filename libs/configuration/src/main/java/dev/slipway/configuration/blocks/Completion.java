package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** Follows everything in a module. What names the module as a whole, and not one output, depends on this. */
public record Completion(PartAddress address, List<Address> dependencies, SourceRange range) implements Node {
    public Completion {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public Completion withDependencies(List<Address> others) {
        return new Completion(address, others, range);
    }
}

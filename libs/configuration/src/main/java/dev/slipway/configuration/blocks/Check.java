package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** A {@code check} block, whose assertions fail as warnings. Its data source is a {@link Resource}. */
public record Check(PartAddress address, List<Condition> assertions, List<Address> dependencies, SourceRange range)
        implements Node {
    public Check {
        assertions = List.copyOf(assertions);
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public Check withDependencies(List<Address> others) {
        return new Check(address, assertions, others, range);
    }
}

package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** The {@code validation} blocks of one variable, apart from its value because they may read other things. */
public record Validation(PartAddress address, List<Condition> conditions, List<Address> dependencies, SourceRange range)
        implements Node {
    public Validation {
        conditions = List.copyOf(conditions);
        dependencies = List.copyOf(dependencies);
    }

    public VariableAddress variable() {
        return new VariableAddress(address.module(), address.name());
    }

    @Override
    public Validation withDependencies(List<Address> others) {
        return new Validation(address, conditions, others, range);
    }
}

package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An {@code output} block.
 *
 * @param type what the value is converted to; dynamic if the block gives none
 */
public record Output(
        OutputAddress address,
        Argument value,
        Type type,
        @Nullable String description,
        boolean sensitive,
        List<Condition> preconditions,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public Output {
        preconditions = List.copyOf(preconditions);
        dependencies = List.copyOf(dependencies);
    }

    public String name() {
        return address.name();
    }

    @Override
    public Output withDependencies(List<Address> others) {
        return new Output(address, value, type, description, sensitive, preconditions, others, range);
    }
}

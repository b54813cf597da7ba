package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The value of a variable. The root module's are given before the graph is walked.
 *
 * @param value the argument of the module block, which is evaluated in the calling module
 */
public record Input(
        VariableAddress address,
        Variable variable,
        @Nullable Argument value,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public Input {
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public Input withDependencies(List<Address> others) {
        return new Input(address, variable, value, others, range);
    }
}

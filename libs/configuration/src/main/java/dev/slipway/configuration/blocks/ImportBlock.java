package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An {@code import} block.
 *
 * @param keys for each module call on the way to the target and then for the target itself, the key if it has one
 */
public record ImportBlock(
        PartAddress address,
        ResourceAddress target,
        List<Optional<Argument>> keys,
        Argument id,
        @Nullable Argument forEach,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public ImportBlock {
        keys = List.copyOf(keys);
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public ImportBlock withDependencies(List<Address> others) {
        return new ImportBlock(address, target, keys, id, forEach, others, range);
    }
}

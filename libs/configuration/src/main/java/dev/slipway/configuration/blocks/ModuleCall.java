package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * A {@code module} block. Its arguments are the {@link Input}s of the module.
 *
 * @param outputs the names of the module's outputs
 * @param dependsOn those of the dependencies that {@code depends_on} lists
 * @param declarations how many things each instance of the module evaluates
 */
public record ModuleCall(
        CallAddress address,
        Repetition repetition,
        List<String> outputs,
        List<Address> dependsOn,
        int declarations,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public ModuleCall {
        outputs = List.copyOf(outputs);
        dependsOn = List.copyOf(dependsOn);
        dependencies = List.copyOf(dependencies);
    }

    @Override
    public ModuleCall withDependencies(List<Address> others) {
        return new ModuleCall(address, repetition, outputs, dependsOn, declarations, others, range);
    }
}

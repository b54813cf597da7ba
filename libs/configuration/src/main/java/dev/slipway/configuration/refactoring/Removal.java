package dev.slipway.configuration.refactoring;

import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.Target;
import dev.slipway.configuration.blocks.ProvisionerBlock;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * A {@code removed} block, with the module that holds it.
 *
 * @param destroy false if the objects are only to be forgotten
 * @param provisioners to run before each object is destroyed
 */
public record Removal(
        boolean destroy, SourceRange range, ModulePath module, Target from, List<ProvisionerBlock> provisioners) {
    public Removal {
        provisioners = List.copyOf(provisioners);
    }
}

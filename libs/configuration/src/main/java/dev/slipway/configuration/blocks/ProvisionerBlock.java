package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * A {@code provisioner} block.
 *
 * @param connection the resource's connection arguments, each overridden by the provisioner's own
 */
public record ProvisionerBlock(
        String type,
        List<Argument> arguments,
        List<Argument> connection,
        boolean continueOnFailure,
        SourceRange range) {
    public ProvisionerBlock {
        arguments = List.copyOf(arguments);
        connection = List.copyOf(connection);
    }
}

package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/**
 * A {@code resource} block.
 *
 * @param arguments those of the resource type, without {@code count} and the like
 */
public record Resource(
        ResourceAddress address,
        Repetition repetition,
        List<Argument> arguments,
        List<ProvisionerBlock> provisioners,
        List<OwnReference> ownReferences,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public Resource {
        arguments = List.copyOf(arguments);
        provisioners = List.copyOf(provisioners);
        ownReferences = List.copyOf(ownReferences);
        dependencies = List.copyOf(dependencies);
    }

    public String type() {
        return address.type();
    }

    /** Whether the type has a schema, as every type has in a configuration that loaded without errors. */
    public boolean isBuiltIn() {
        return BuiltInSchemas.find(type()).isPresent();
    }

    public ResourceSchema schema() {
        return BuiltInSchemas.of(type());
    }
}

package dev.slipway.configuration.blocks;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.provisioners.ProvisionerTypes;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;

/**
 * A {@code resource} or {@code data} block.
 *
 * @param knownSchema absent if the block needs a plugin, until that has described it
 * @param provider the provider configuration as a state file spells it, such as {@code provider["a/b/c"].east}
 * @param content the arguments and blocks of the type, without {@code count} and the like
 * @param provisioners those that run on creation
 * @param dependsOn those of the dependencies that {@code depends_on} lists
 * @param inCheck whether it is the data source of a {@code check} block, whose failure is only a warning
 */
public record Resource(
        ResourceAddress address,
        Optional<ResourceSchema> knownSchema,
        String provider,
        Repetition repetition,
        Content content,
        Lifecycle lifecycle,
        List<ProvisionerBlock> provisioners,
        List<ProvisionerBlock> destroyProvisioners,
        List<OwnReference> ownReferences,
        List<Address> dependsOn,
        boolean inCheck,
        List<Address> dependencies,
        SourceRange range)
        implements Node {
    public Resource {
        provisioners = List.copyOf(provisioners);
        destroyProvisioners = List.copyOf(destroyProvisioners);
        ownReferences = List.copyOf(ownReferences);
        dependsOn = List.copyOf(dependsOn);
        dependencies = List.copyOf(dependencies);
    }

    public String type() {
        return address.type();
    }

    /** It has one in a configuration that loaded with its plugins and without errors. */
    public boolean hasSchema() {
        return knownSchema.isPresent();
    }

    public boolean byPlugin() {
        return knownSchema.map(ResourceSchema::plugin).orElse(true);
    }

    public ProviderBlock.Key providerKey() {
        return new ProviderBlock.Key(provider, byPlugin());
    }

    /** The provider's source address. */
    public String providerSource() {
        return provider.substring(provider.indexOf('"') + 1, provider.lastIndexOf('"'));
    }

    public ResourceSchema schema() {
        return knownSchema.orElseThrow(() -> new IllegalStateException(type() + " has no schema"));
    }

    @Override
    public Resource withDependencies(List<Address> others) {
        return new Resource(
                address,
                knownSchema,
                provider,
                repetition,
                content,
                lifecycle,
                provisioners,
                destroyProvisioners,
                ownReferences,
                dependsOn,
                inCheck,
                others,
                range);
    }

    public boolean hasServices() {
        return provisioners.stream().anyMatch(block -> block.type().equals(ProvisionerTypes.SERVICE));
    }
}

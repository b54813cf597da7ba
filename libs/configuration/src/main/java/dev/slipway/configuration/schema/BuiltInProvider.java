package dev.slipway.configuration.schema;

import dev.slipway.configuration.schema.aws.AwsSchemas;
import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.configuration.schema.vsphere.VsphereSchemas;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The providers that need no plugin, and the names by which files know them. */
public enum BuiltInProvider {
    AWS(BuiltInSchemas.AWS_PROVIDER),
    OPENSTACK(BuiltInSchemas.OPENSTACK_PROVIDER, "terraform-provider-openstack/", "terraform-providers/"),
    VSPHERE(BuiltInSchemas.VSPHERE_PROVIDER, "vmware/"),
    LOCAL(BuiltInSchemas.LOCAL_PROVIDER),
    NULL(BuiltInSchemas.NULL_PROVIDER),
    TEMPLATE(BuiltInSchemas.TEMPLATE_PROVIDER),
    TERRAFORM(BuiltInSchemas.TERRAFORM_PROVIDER);

    private static final Set<String> REGISTRIES = Set.of("", "registry.terraform.io/", "registry.opentofu.org/");

    /** The last is what Terraform 0.13 wrote for a provider of an older state. */
    private static final Set<String> NAMESPACES = Set.of("", "hashicorp/", "opentofu/", "-/");

    private final String source;

    @SuppressWarnings("ImmutableEnumChecker") // The list cannot be changed.
    private final List<String> ownNamespaces;

    BuiltInProvider(String source, String... ownNamespaces) {
        this.source = source;
        this.ownNamespaces = List.of(ownNamespaces);
    }

    /** The provider that a local name means when {@code required_providers} gives it no source. */
    public static Optional<BuiltInProvider> named(String localName) {
        return Arrays.stream(values())
                .filter(provider -> provider.localName().equals(localName))
                .findFirst();
    }

    /** The provider at a source address, in any of its spellings, such as {@code hashicorp/null}. */
    public static Optional<BuiltInProvider> at(String source) {
        String address = source.toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(provider -> provider.isAt(address))
                .findFirst();
    }

    public String localName() {
        return source.substring(source.lastIndexOf('/') + 1);
    }

    /** The full address, as schemas and the state have it. */
    public String source() {
        return source;
    }

    /** Whether Terraform's provider of this name has many more types, so that an unknown one is rarely a slip. */
    public boolean isCloud() {
        return this == AWS || this == OPENSTACK || this == VSPHERE;
    }

    /** A cloud's schemas are built when they are first asked for, which spares the runs that use none. */
    public ProviderSchema schema() {
        return switch (this) {
            case AWS -> AwsSchemas.ALL;
            case OPENSTACK -> OpenStackSchemas.ALL;
            case VSPHERE -> VsphereSchemas.ALL;
            case LOCAL, NULL, TEMPLATE, TERRAFORM -> ProviderSchema.PLAIN;
        };
    }

    private boolean isAt(String address) {
        if (this == TERRAFORM) {
            return address.equals(source);
        }
        return REGISTRIES.stream()
                .anyMatch(registry -> Stream.concat(NAMESPACES.stream(), ownNamespaces.stream())
                        .anyMatch(namespace -> address.equals(registry + namespace + localName())));
    }
}

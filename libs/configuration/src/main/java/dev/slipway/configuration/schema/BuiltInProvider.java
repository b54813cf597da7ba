package dev.slipway.configuration.schema;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The providers that need no plugin, and the names by which files know them. */
public enum BuiltInProvider {
    LOCAL(BuiltInSchemas.LOCAL_PROVIDER),
    NULL(BuiltInSchemas.NULL_PROVIDER),
    TEMPLATE(BuiltInSchemas.TEMPLATE_PROVIDER),
    TERRAFORM(BuiltInSchemas.TERRAFORM_PROVIDER);

    private static final Set<String> REGISTRIES = Set.of("", "registry.terraform.io/", "registry.opentofu.org/");

    /** The last is what Terraform 0.13 wrote for a provider of an older state. */
    private static final Set<String> NAMESPACES = Set.of("", "hashicorp/", "opentofu/", "-/");

    private final String source;

    BuiltInProvider(String source) {
        this.source = source;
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

    private boolean isAt(String address) {
        if (this == TERRAFORM) {
            return address.equals(source);
        }
        return REGISTRIES.stream()
                .anyMatch(registry ->
                        NAMESPACES.stream().anyMatch(namespace -> address.equals(registry + namespace + localName())));
    }
}

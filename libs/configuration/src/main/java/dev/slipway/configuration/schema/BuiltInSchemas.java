package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** The resource types and data sources that need no plugin. */
public final class BuiltInSchemas {
    public static final String TERRAFORM_PROVIDER = "terraform.io/builtin/terraform";
    public static final String AWS_PROVIDER = "registry.terraform.io/hashicorp/aws";
    public static final String OPENSTACK_PROVIDER = "registry.terraform.io/terraform-provider-openstack/openstack";
    public static final String VSPHERE_PROVIDER = "registry.terraform.io/hashicorp/vsphere";
    public static final String NULL_PROVIDER = "registry.terraform.io/hashicorp/null";
    public static final String LOCAL_PROVIDER = "registry.terraform.io/hashicorp/local";
    public static final String TEMPLATE_PROVIDER = "registry.terraform.io/hashicorp/template";

    public static final ResourceSchema TERRAFORM_DATA = new ResourceSchema(
            TERRAFORM_PROVIDER,
            0,
            new BlockSchema(Map.of(
                    "id", AttributeSchema.computedOf(Type.STRING),
                    "input", AttributeSchema.optionalOf(Type.DYNAMIC),
                    "output", AttributeSchema.computedOf(Type.DYNAMIC),
                    "triggers_replace", AttributeSchema.optionalOf(Type.DYNAMIC))));

    public static final ResourceSchema NULL_RESOURCE = new ResourceSchema(
            NULL_PROVIDER,
            0,
            new BlockSchema(Map.of(
                    "id", AttributeSchema.computedOf(Type.STRING),
                    "triggers", AttributeSchema.optionalOf(Type.map(Type.STRING)))));

    public static final ResourceSchema LOCAL_FILE = LocalSchemas.file();
    public static final ResourceSchema LOCAL_SENSITIVE_FILE = LocalSchemas.sensitiveFile();

    public static final ResourceSchema NULL_DATA_SOURCE = new ResourceSchema(
            NULL_PROVIDER,
            0,
            new BlockSchema(Map.of(
                    "id", AttributeSchema.computedOf(Type.STRING),
                    "inputs", AttributeSchema.optionalOf(Type.map(Type.STRING)),
                    "outputs", AttributeSchema.computedOf(Type.map(Type.STRING)),
                    "random", AttributeSchema.computedOf(Type.STRING),
                    "has_computed_default", AttributeSchema.defaultedOf(Type.STRING))));

    /** It needs an evaluator, so no executor reads it. Its {@code id} is the SHA-256 of {@code rendered}. */
    public static final ResourceSchema TEMPLATE_FILE = new ResourceSchema(
            TEMPLATE_PROVIDER,
            0,
            new BlockSchema(Map.of(
                    "id", AttributeSchema.computedOf(Type.STRING),
                    "template", AttributeSchema.optionalOf(Type.STRING),
                    "filename", AttributeSchema.optionalOf(Type.STRING),
                    "vars", AttributeSchema.optionalOf(Type.map(Type.STRING)),
                    "rendered", AttributeSchema.computedOf(Type.STRING))));

    private static final Map<String, ResourceSchema> BY_TYPE = Map.of(
            "terraform_data", TERRAFORM_DATA,
            "null_resource", NULL_RESOURCE,
            "local_file", LOCAL_FILE,
            "local_sensitive_file", LOCAL_SENSITIVE_FILE);

    private static final Map<String, ResourceSchema> DATA_BY_TYPE = Map.of(
            "local_file",
            LocalSchemas.fileData(),
            "local_sensitive_file",
            LocalSchemas.sensitiveFileData(),
            "null_data_source",
            NULL_DATA_SOURCE,
            "template_file",
            TEMPLATE_FILE);

    private BuiltInSchemas() {}

    public static Optional<ResourceSchema> find(String resourceType) {
        return Optional.ofNullable(BY_TYPE.get(resourceType))
                .or(() -> impliedBy(resourceType)
                        .map(provider -> provider.resources().get(resourceType)));
    }

    public static Optional<ResourceSchema> findData(String dataSourceType) {
        return Optional.ofNullable(DATA_BY_TYPE.get(dataSourceType))
                .or(() -> impliedBy(dataSourceType)
                        .map(provider -> provider.dataSources().get(dataSourceType)));
    }

    public static SortedSet<String> dataSourceTypes() {
        return names(DATA_BY_TYPE, ProviderSchema::dataSources);
    }

    /** Throws {@link IllegalArgumentException} for a type that is not built in. */
    public static ResourceSchema of(String resourceType) {
        return find(resourceType)
                .orElseThrow(() -> new IllegalArgumentException(resourceType + " is not a built-in resource type"));
    }

    public static SortedSet<String> resourceTypes() {
        return names(BY_TYPE, ProviderSchema::resources);
    }

    private static Optional<ProviderSchema> impliedBy(String type) {
        return BuiltInProvider.named(type.split("_", 2)[0]).map(BuiltInProvider::schema);
    }

    private static SortedSet<String> names(
            Map<String, ResourceSchema> plain, Function<ProviderSchema, Map<String, ResourceSchema>> kind) {
        SortedSet<String> names = new TreeSet<>(plain.keySet());
        Stream.of(BuiltInProvider.values())
                .forEach(provider -> names.addAll(kind.apply(provider.schema()).keySet()));
        return names;
    }
}

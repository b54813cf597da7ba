package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The resource types that need no plugin. */
public final class BuiltInSchemas {
    public static final String TERRAFORM_PROVIDER = "terraform.io/builtin/terraform";
    public static final String NULL_PROVIDER = "registry.terraform.io/hashicorp/null";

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

    private static final Map<String, ResourceSchema> BY_TYPE =
            Map.of("terraform_data", TERRAFORM_DATA, "null_resource", NULL_RESOURCE);

    private BuiltInSchemas() {}

    public static Optional<ResourceSchema> find(String resourceType) {
        return Optional.ofNullable(BY_TYPE.get(resourceType));
    }

    /** Throws {@link IllegalArgumentException} for a type that is not built in. */
    public static ResourceSchema of(String resourceType) {
        return find(resourceType)
                .orElseThrow(() -> new IllegalArgumentException(resourceType + " is not a built-in resource type"));
    }

    public static SortedSet<String> resourceTypes() {
        return new TreeSet<>(BY_TYPE.keySet());
    }
}

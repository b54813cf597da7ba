package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.Map;

/** {@code openstack_networking_secgroup_v2}. */
final class SecurityGroupSchema {
    private SecurityGroupSchema() {}

    static ResourceSchema schema() {
        return Regional.of(Regional.tagged("The group's id.")
                .attribute("name", requiredOf(Type.STRING), "The group's name.")
                .attribute("description", defaultedOf(Type.STRING), "What it is for.")
                .attribute(
                        "tenant_id",
                        defaultedOf(Type.STRING).replacing(),
                        "The project to own it, which only an administrator can choose.")
                .attribute(
                        "delete_default_rules",
                        optionalOf(Type.BOOL).replacing(),
                        "Whether to remove the rules that a new group has, which let all traffic out.")
                .attribute("stateful", defaultedOf(Type.BOOL), "Whether replies pass without a rule of their own.")
                .timeouts(Map.of("delete", "10m")));
    }
}

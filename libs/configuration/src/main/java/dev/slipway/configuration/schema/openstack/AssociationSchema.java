package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;

/** {@code openstack_networking_floatingip_associate_v2}. */
final class AssociationSchema {
    private AssociationSchema() {}

    static ResourceSchema schema() {
        return Regional.of(Regional.block("The floating IP's id.")
                .attribute(
                        "floating_ip", Prefixes.address(requiredOf(Type.STRING).replacing()), "The floating address.")
                .attribute(
                        "port_id",
                        requiredOf(Type.STRING),
                        "The port to attach it to, such as an instance's `network[0].port`.")
                .attribute(
                        "fixed_ip",
                        Prefixes.address(defaultedOf(Type.STRING)),
                        "Which of the port's addresses it leads to."));
    }
}

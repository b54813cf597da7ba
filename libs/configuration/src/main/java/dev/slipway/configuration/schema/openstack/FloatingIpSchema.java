package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.Map;

/** {@code openstack_networking_floatingip_v2}. */
final class FloatingIpSchema {
    private FloatingIpSchema() {}

    static ResourceSchema schema() {
        AttributeSchema chosen = defaultedOf(Type.STRING).replacing();
        return Regional.of(Regional.tagged("The floating IP's id.")
                .attribute("pool", requiredOf(Type.STRING).replacing(), "The name of the external network.")
                .attribute("address", Prefixes.address(chosen), "The address, which only an administrator can choose.")
                .attribute("description", optionalOf(Type.STRING), "What it is for.")
                .attribute("port_id", defaultedOf(Type.STRING), "The port to attach it to.")
                .attribute(
                        "fixed_ip",
                        Prefixes.address(defaultedOf(Type.STRING)),
                        "Which of the port's addresses it leads to.")
                .attribute("subnet_id", chosen, "The subnet to take it from.")
                .attribute(
                        "subnet_ids",
                        optionalOf(Regional.STRING_LIST),
                        "Subnets to try in order, until one has a free address. It counts only at creation.")
                .attribute("tenant_id", chosen, "The project to own it, which only an administrator can choose.")
                .attribute("dns_name", chosen, "Its name in the cloud's DNS service.")
                .attribute(
                        "dns_domain",
                        chosen.checked(
                                value -> value.asString().isEmpty()
                                        || value.asString().endsWith("."),
                                "must end with a dot"),
                        "The domain of `dns_name`.")
                .atMostOneOf("subnet_id", "subnet_ids")
                .timeouts(Map.of("create", "10m", "delete", "10m"))
                .unsupported("value_specs"));
    }
}

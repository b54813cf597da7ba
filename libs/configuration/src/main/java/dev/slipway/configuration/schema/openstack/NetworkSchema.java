package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.Map;

/** The data source {@code openstack_networking_network_v2}. */
final class NetworkSchema {
    private NetworkSchema() {}

    static ResourceSchema schema() {
        AttributeSchema text = defaultedOf(Type.STRING);
        Type segment = Type.object(
                Map.of("physical_network", Type.STRING, "network_type", Type.STRING, "segmentation_id", Type.NUMBER));
        return Regional.of(
                Regional.block("The network's id.")
                        .attribute("network_id", optionalOf(Type.STRING), "Its id.")
                        .attribute("name", text, "Its name.")
                        .attribute("description", text, "Its description.")
                        .attribute("status", optionalOf(Type.STRING), "Such as `ACTIVE`.")
                        .attribute("tenant_id", text, "The project that owns it.")
                        .attribute(
                                "matching_subnet_cidr",
                                Prefixes.range(optionalOf(Type.STRING)),
                                "The range of one of its subnets.")
                        .attribute("external", defaultedOf(Type.BOOL), "Whether floating addresses can come from it.")
                        .attribute("transparent_vlan", defaultedOf(Type.BOOL), "Whether it passes VLAN tags.")
                        .attribute("mtu", defaultedOf(Type.NUMBER).between(0, Integer.MAX_VALUE), "Its MTU.")
                        .attribute("tags", optionalOf(Regional.STRING_SET), "Tags that it must have.")
                        .attribute("all_tags", computedOf(Regional.STRING_SET), "All its tags.")
                        .attribute("admin_state_up", computedOf(Type.STRING), "`\"true\"` if it is switched on.")
                        .attribute("shared", computedOf(Type.STRING), "`\"true\"` if other projects may use it.")
                        .attribute("subnets", computedOf(Regional.STRING_LIST), "The ids of its subnets.")
                        .attribute(
                                "availability_zone_hints",
                                computedOf(Regional.STRING_LIST),
                                "The zones that were asked for.")
                        .attribute("dns_domain", computedOf(Type.STRING), "Its DNS domain.")
                        .attribute(
                                "segments",
                                computedOf(Type.set(segment)),
                                "The `physical_network`, `network_type` and `segmentation_id` of each segment. Only administrators see them."));
    }
}

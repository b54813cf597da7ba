package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;

/** {@code openstack_compute_secgroup_v2}, as Terraform's provider had it until its version 3. */
final class ComputeSecurityGroupSchema {
    private ComputeSecurityGroupSchema() {}

    static ResourceSchema schema() {
        AttributeSchema port = requiredOf(Type.NUMBER).between(-1, 65535);
        BlockSchema rule = new BlockBuilder()
                .attribute("id", computedOf(Type.STRING), "The rule's id.")
                .attribute(
                        "ip_protocol",
                        requiredOf(Type.STRING).sameWhen(SecurityGroupRuleSchema::sameProtocol),
                        "`tcp`, `udp` or `icmp`.")
                .attribute("from_port", port, "The first port, or the ICMP type. -1 for any.")
                .attribute("to_port", port, "The last port, or the ICMP code. -1 for any.")
                .attribute(
                        "cidr",
                        Prefixes.range(optionalOf(Type.STRING)),
                        "The addresses to admit. With no source at all, it is every IPv4 address.")
                .attribute("from_group_id", optionalOf(Type.STRING), "A group whose members to admit, over IPv4.")
                .attribute("self", defaultingTo(Value.of(false)), "Whether to admit this group's members, over IPv4.")
                .atMostOneOf("cidr", "from_group_id")
                .rule(Regional.rule(
                        block -> !block.flag("self") || !(block.has("cidr") || block.has("from_group_id")),
                        "Set only one of cidr, from_group_id and self.",
                        "self"))
                .build();
        return Regional.of(Regional.block("The group's id.")
                .attribute("name", requiredOf(Type.STRING), "The group's name.")
                .attribute("description", requiredOf(Type.STRING), "What it is for.")
                .block(
                        "rule",
                        NestedSchema.many(NestedSchema.Nesting.SET, rule).whenAbsent(NestedSchema.Absence.COMPUTED),
                        "Traffic to admit. If there is any such block, every other ingress rule is removed.")
                .timeouts(Map.of("delete", "10m")));
    }
}

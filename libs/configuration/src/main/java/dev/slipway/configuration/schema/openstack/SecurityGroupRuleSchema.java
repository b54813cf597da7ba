package dev.slipway.configuration.schema.openstack;

import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** {@code openstack_networking_secgroup_rule_v2}. */
final class SecurityGroupRuleSchema {
    private SecurityGroupRuleSchema() {}

    static ResourceSchema schema() {
        AttributeSchema port = optionalOf(Type.NUMBER).replacing().between(0, 65535);
        AttributeSchema chosen = defaultedOf(Type.STRING).replacing();
        return Regional.of(Regional.block("The rule's id.")
                .attribute("security_group_id", requiredOf(Type.STRING).replacing(), "The group that it belongs to.")
                .attribute(
                        "direction",
                        requiredOf(Type.STRING).replacing().oneOf("ingress", "egress"),
                        "`ingress` or `egress`.")
                .attribute("ethertype", requiredOf(Type.STRING).replacing().oneOf("IPv4", "IPv6"), "`IPv4` or `IPv6`.")
                .attribute(
                        "protocol",
                        optionalOf(Type.STRING).replacing().sameWhen(SecurityGroupRuleSchema::sameProtocol),
                        "A name such as `tcp`, or a number. The default is any.")
                .attribute("port_range_min", port, "The first port, or the ICMP type. 0 for any.")
                .attribute("port_range_max", port, "The last port, or the ICMP code. 0 for any.")
                .attribute("remote_ip_prefix", Prefixes.range(chosen), "The addresses at the other end.")
                .attribute("remote_group_id", chosen, "A group whose members are at the other end.")
                .attribute("remote_address_group_id", chosen, "An address group at the other end.")
                .attribute("description", optionalOf(Type.STRING).replacing(), "What it is for.")
                .attribute("tenant_id", chosen, "The project to own it, which only an administrator can choose.")
                .atMostOneOf("remote_ip_prefix", "remote_group_id", "remote_address_group_id")
                .rule(Regional.rule(
                        rule -> rule.has("protocol")
                                || (rule.number("port_range_min") == 0 && rule.number("port_range_max") == 0),
                        "A range of ports needs a protocol.",
                        "protocol"))
                .timeouts(Map.of("delete", "10m")));
    }

    /** Neutron stores a name in lower case, and has its own for ICMP over IPv6. */
    static boolean sameProtocol(Value stored, Value configured) {
        String name = configured.asString().toLowerCase(Locale.ROOT);
        return stored.asString().equalsIgnoreCase(name)
                || (stored.asString().equals("ipv6-icmp")
                        && Set.of("icmp", "icmpv6").contains(name));
    }
}

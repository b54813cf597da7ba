package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultedOf;
import static dev.slipway.configuration.schema.AttributeSchema.defaultingTo;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.NestedSchema.Absence;
import dev.slipway.configuration.schema.NestedSchema.Nesting;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** {@code aws_security_group}. */
public final class SecurityGroupSchema {
    private static final Map<String, String> PROTOCOLS =
            Map.of("all", "-1", "1", "icmp", "6", "tcp", "17", "udp", "58", "icmpv6");
    private static final Pattern PROTOCOL = Pattern.compile("-1|tcp|udp|icmp|icmpv6|\\d{1,3}");

    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInSchemas.AWS_PROVIDER,
            1,
            TagSchema.addTo(new BlockBuilder())
                    .attribute("name", name(255), "Its name. The default is `name_prefix` and 26 digits.")
                    .attribute(
                            "name_prefix",
                            name(229),
                            "The beginning of a name that is made up. The default is `terraform-`.")
                    .atMostOneOf("name", "name_prefix")
                    .attribute(
                            "description",
                            defaultingTo(Value.of("Managed by Terraform"))
                                    .replacing()
                                    .checked(
                                            text -> !text.asString().isEmpty()
                                                    && text.asString().length() <= 255,
                                            "must have from 1 to 255 characters"),
                            "What it is for.")
                    .attribute(
                            "vpc_id",
                            defaultedOf(STRING).replacing(),
                            "Its VPC. The default is the region's default VPC.")
                    .block(
                            "ingress",
                            rules(),
                            "What may come in. With no block, the rules are left as they are, and `ingress = []` removes them all.")
                    .block(
                            "egress",
                            rules(),
                            "What may go out, as for `ingress`. A new group loses AWS's rule that lets everything out.")
                    .attribute(
                            "revoke_rules_on_delete",
                            defaultingTo(Value.of(false)),
                            "Removes its rules before the group, so that groups which name each other can be deleted.")
                    .attribute("id", computedOf(STRING), "Its id, as in `sg-0123`.")
                    .attribute("arn", computedOf(STRING), "Its ARN.")
                    .attribute("owner_id", computedOf(STRING), "The account that owns it.")
                    .timeouts(Map.of("create", "10m", "delete", "15m"))
                    .unsupported("region")
                    .build());

    private SecurityGroupSchema() {}

    /** One spelling for each protocol: the name if EC2 has one, and otherwise the number. */
    public static String protocol(String written) {
        String lower = written.toLowerCase(Locale.ROOT);
        return PROTOCOLS.getOrDefault(lower, lower);
    }

    private static AttributeSchema name(int longest) {
        return defaultedOf(STRING)
                .replacing()
                .checked(
                        name -> name.asString().length() <= longest
                                && !name.asString().startsWith("sg-"),
                        "must have at most " + longest + " characters, and not begin with \"sg-\"");
    }

    private static NestedSchema rules() {
        return NestedSchema.many(
                        Nesting.SET,
                        new BlockBuilder()
                                .attribute(
                                        "protocol",
                                        requiredOf(STRING)
                                                .checked(
                                                        written -> PROTOCOL.matcher(protocol(written.asString()))
                                                                .matches(),
                                                        "must be tcp, udp, icmp, icmpv6, a protocol's number, or -1 for all"),
                                        "`tcp`, `udp`, `icmp`, `icmpv6`, a protocol's number, or `-1` for all.")
                                .attribute(
                                        "from_port",
                                        requiredOf(NUMBER).between(-1, 65535),
                                        "The first port, or ICMP's type.")
                                .attribute(
                                        "to_port",
                                        requiredOf(NUMBER).between(-1, 65535),
                                        "The last port, or ICMP's code.")
                                .attribute(
                                        "cidr_blocks",
                                        networks(false, "must hold IPv4 networks, such as \"10.1.0.0/16\""),
                                        "IPv4 networks.")
                                .attribute(
                                        "ipv6_cidr_blocks",
                                        networks(true, "must hold IPv6 networks, such as \"2001:db8::/32\""),
                                        "IPv6 networks.")
                                .attribute("prefix_list_ids", optionalOf(Type.list(STRING)), "Managed prefix lists.")
                                .attribute(
                                        "security_groups",
                                        optionalOf(Type.set(STRING)),
                                        "The ids of other groups. One in another account is `ACCOUNT/ID`.")
                                .attribute("self", optionalOf(BOOL), "The members of this group.")
                                .attribute("description", optionalOf(STRING), "What the rule is for.")
                                .rule(SecurityGroupSchema::checkPorts)
                                .build())
                .whenAbsent(Absence.COMPUTED_OR_ARGUMENT);
    }

    private static AttributeSchema networks(boolean ipv6, String rule) {
        return optionalOf(Type.list(STRING))
                .checked(
                        all -> all.elements().stream()
                                .allMatch(one -> !one.isNull()
                                        && Cidrs.canonical(one.asString())
                                                .filter(network -> network.contains(":") == ipv6)
                                                .isPresent()),
                        rule + ", with no bits set beyond the prefix");
    }

    private static Optional<ArgumentRules.Violation> checkPorts(Attributes rule) {
        return protocol(rule.string("protocol")).equals("-1")
                        && (rule.number("from_port") != 0 || rule.number("to_port") != 0)
                ? Optional.of(new ArgumentRules.Violation(
                        "protocol",
                        "Invalid ports",
                        "A rule for all protocols opens every port, so from_port and to_port must both be 0."))
                : Optional.empty();
    }
}

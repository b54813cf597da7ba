package dev.slipway.configuration.schema.aws;

import static dev.slipway.configuration.schema.AttributeSchema.computedOf;
import static dev.slipway.configuration.schema.AttributeSchema.optionalOf;
import static dev.slipway.configuration.schema.AttributeSchema.requiredOf;
import static dev.slipway.hcl.value.Type.BOOL;
import static dev.slipway.hcl.value.Type.NUMBER;
import static dev.slipway.hcl.value.Type.STRING;

import dev.slipway.configuration.schema.ArgumentRules.Violation;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockBuilder;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.value.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code aws_route53_record}. */
public final class Route53RecordSchema {
    public static final List<String> TYPES = List.of(
            "A", "AAAA", "CAA", "CNAME", "DS", "HTTPS", "MX", "NAPTR", "NS", "PTR", "SOA", "SPF", "SRV", "SSHFP",
            "SVCB", "TLSA", "TXT");

    private static final String MULTIVALUE = "multivalue_answer_routing_policy";
    private static final List<String> POLICIES = List.of(
            "failover_routing_policy",
            "geolocation_routing_policy",
            "latency_routing_policy",
            "weighted_routing_policy",
            MULTIVALUE);
    private static final AttributeSchema ZONE = requiredOf(STRING)
            .checked(DnsNames::isZoneId, "must be a hosted zone's id, such as \"Z0123456789ABC\"")
            .sameWhen(DnsNames::sameZone);

    static final ResourceSchema SCHEMA = new ResourceSchema(
            BuiltInSchemas.AWS_PROVIDER,
            2,
            new BlockBuilder()
                    .attribute("zone_id", ZONE.replacing(), "The hosted zone.")
                    .attribute(
                            "name",
                            requiredOf(STRING).replacing().sameWhen(DnsNames::sameName),
                            "Its name, with the zone's or without. An empty one is the zone's own.")
                    .attribute(
                            "type",
                            requiredOf(STRING)
                                    .checked(
                                            type -> TYPES.contains(type.asString()),
                                            "must be one of " + String.join(", ", TYPES)),
                            "One of " + String.join(", ", TYPES) + ".")
                    .attribute(
                            "ttl",
                            optionalOf(NUMBER).between(0, Integer.MAX_VALUE),
                            "For how many seconds resolvers may keep it. It goes with `records`.")
                    .attribute(
                            "records",
                            optionalOf(Type.set(STRING)),
                            "Its values. TXT and SPF values have no quotes around them, and are split when they are long.")
                    .block(
                            "alias",
                            NestedSchema.atMostOne(new BlockBuilder()
                                    .attribute(
                                            "name",
                                            requiredOf(STRING).sameWhen(DnsNames::sameName),
                                            "The target's name.")
                                    .attribute("zone_id", ZONE, "The target's hosted zone.")
                                    .attribute(
                                            "evaluate_target_health",
                                            requiredOf(BOOL),
                                            "Answers only while the target is healthy.")
                                    .build()),
                            "Answers with the addresses of an AWS resource or of another record, in place of `records` and `ttl`.")
                    .attribute("allow_overwrite", optionalOf(BOOL), "Takes over a record that exists already.")
                    .attribute(
                            "set_identifier",
                            optionalOf(STRING),
                            "Tells apart the records that share a name and a type. It goes with a routing policy.")
                    .attribute("health_check_id", optionalOf(STRING), "Answers only while this health check passes.")
                    .block(
                            "weighted_routing_policy",
                            policy("weight", requiredOf(NUMBER).between(0, 255), "Its share, from 0 to 255."),
                            "Answers in proportion to a weight.")
                    .block(
                            "latency_routing_policy",
                            policy("region", requiredOf(STRING), "The region that the values are in."),
                            "Answers the clients that are nearest to a region.")
                    .block(
                            "failover_routing_policy",
                            policy(
                                    "type",
                                    requiredOf(STRING).oneOf("PRIMARY", "SECONDARY"),
                                    "`PRIMARY` or `SECONDARY`."),
                            "Answers with the secondary record while the primary one is unhealthy.")
                    .block(
                            "geolocation_routing_policy",
                            NestedSchema.atMostOne(new BlockBuilder()
                                    .attribute("continent", optionalOf(STRING), "A continent's code, such as `EU`.")
                                    .attribute(
                                            "country",
                                            optionalOf(STRING),
                                            "A country's code, or `*` for the places that no other record has.")
                                    .attribute("subdivision", optionalOf(STRING), "The code of a part of that country.")
                                    .exactlyOneOf("continent", "country")
                                    .build()),
                            "Answers the clients in one place.")
                    .attribute(
                            MULTIVALUE,
                            optionalOf(BOOL),
                            "Answers with up to eight healthy records, of which this is one.")
                    .attribute(
                            "id",
                            computedOf(STRING),
                            "The zone, the name, the type and any `set_identifier`, with `_` between them.")
                    .attribute("fqdn", computedOf(STRING), "Its whole name, with no final dot.")
                    .exactlyOneOf("records", "alias")
                    .atMostOneOf("alias", "ttl")
                    .rule(Route53RecordSchema::checkValues)
                    .rule(Route53RecordSchema::checkPolicy)
                    .timeouts(Map.of("create", "30m", "update", "30m", "delete", "30m"))
                    .unsupported("cidr_routing_policy geoproximity_routing_policy")
                    .build());

    private Route53RecordSchema() {}

    /** Whether its values are quoted strings. */
    public static boolean isText(String type) {
        return type.equals("TXT") || type.equals("SPF");
    }

    private static NestedSchema policy(String name, AttributeSchema argument, String description) {
        return NestedSchema.atMostOne(
                new BlockBuilder().attribute(name, argument, description).build());
    }

    private static Optional<Violation> checkValues(Attributes record) {
        if (!record.has("records")) {
            return Optional.empty();
        }
        if (record.isKnown("ttl") && !record.has("ttl") && !record.has("alias")) {
            return Optional.of(new Violation(null, "Missing argument", "Set ttl together with records."));
        }
        boolean mayBeEmpty = !record.isKnown("type") || isText(record.string("type"));
        return record.get("records").elements().stream()
                        .anyMatch(value -> value.isKnown()
                                && (value.isNull()
                                        || (!mayBeEmpty && value.asString().isEmpty())))
                ? Optional.of(
                        new Violation(
                                "records",
                                "Invalid records",
                                "One of the records is null or empty. A machine with no public address has an empty public_ip."))
                : Optional.empty();
    }

    private static Optional<Violation> checkPolicy(Attributes record) {
        List<String> set = POLICIES.stream()
                .filter(name -> name.equals(MULTIVALUE) ? record.flag(name) : record.has(name))
                .toList();
        if (set.size() > 1) {
            return Optional.of(new Violation(
                    set.getLast(), "Conflicting arguments", "Set only one of " + String.join(" and ", set) + "."));
        }
        if (!record.isKnown("set_identifier")
                || !POLICIES.stream().allMatch(record::isKnown)
                || set.isEmpty() != record.has("set_identifier")) {
            return Optional.empty();
        }
        return Optional.of(new Violation(
                null,
                "Missing argument",
                set.isEmpty()
                        ? "Set a routing policy together with set_identifier."
                        : "Set set_identifier together with " + set.getFirst() + "."));
    }
}

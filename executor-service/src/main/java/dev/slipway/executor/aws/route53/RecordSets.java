package dev.slipway.executor.aws.route53;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.DnsNames;
import dev.slipway.configuration.schema.aws.Route53RecordSchema;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.route53.model.AliasTarget;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/** Converts between a record's arguments and Route 53's record set. */
final class RecordSets {
    private static final String RECORDS = "records";
    private static final String ALIAS = "alias";
    private static final String WEIGHTED = "weighted_routing_policy";
    private static final String LATENCY = "latency_routing_policy";
    private static final String FAILOVER = "failover_routing_policy";
    private static final String GEOLOCATION = "geolocation_routing_policy";
    private static final String MULTIVALUE = "multivalue_answer_routing_policy";

    private RecordSets() {}

    static ResourceRecordSet of(Attributes record, Zone zone) {
        RecordKey key = RecordKey.of(record, zone);
        ResourceRecordSet.Builder set =
                ResourceRecordSet.builder().name(key.name() + ".").type(key.type());
        record.block(ALIAS)
                .ifPresent(alias ->
                        set.aliasTarget(target -> target.dnsName(DnsNames.canonical(alias.string("name")) + ".")
                                .hostedZoneId(DnsNames.zoneId(alias.string("zone_id")))
                                .evaluateTargetHealth(alias.flag("evaluate_target_health"))));
        if (!record.has(ALIAS)) {
            set.ttl(record.number("ttl"))
                    .resourceRecords(values(record).stream()
                            .map(value -> Route53RecordSchema.isText(key.type()) ? TextValues.quoted(value) : value)
                            .distinct()
                            .map(value -> ResourceRecord.builder().value(value).build())
                            .toList());
        }
        record.findString("set_identifier").ifPresent(set::setIdentifier);
        record.findString("health_check_id").ifPresent(set::healthCheckId);
        record.block(WEIGHTED).ifPresent(policy -> set.weight(policy.number("weight")));
        record.block(LATENCY).ifPresent(policy -> set.region(policy.string("region")));
        record.block(FAILOVER).ifPresent(policy -> set.failover(policy.string("type")));
        record.block(GEOLOCATION)
                .ifPresent(policy -> set.geoLocation(place -> place.continentCode(
                                policy.findString("continent").orElse(null))
                        .countryCode(policy.findString("country").orElse(null))
                        .subdivisionCode(policy.findString("subdivision").orElse(null))));
        if (record.flag(MULTIVALUE)) {
            set.multiValueAnswer(true);
        }
        return set.build();
    }

    /** A value that means what one of the record's does keeps that one's spelling. */
    static void read(ResourceRecordSet set, Attributes record) {
        String type = set.typeAsString();
        Map<List<String>, List<String>> spellings =
                values(record).stream().collect(Collectors.groupingBy(value -> meaning(type, value)));
        record.setStrings(
                        RECORDS,
                        values(set).stream()
                                .flatMap(value -> spellings.getOrDefault(meaning(type, value), List.of(value)).stream())
                                .toList())
                .set("ttl", requireNonNullElse(set.ttl(), 0L))
                .set("fqdn", DnsNames.canonical(set.name()))
                .set("health_check_id", set.healthCheckId())
                .set(MULTIVALUE, Boolean.TRUE.equals(set.multiValueAnswer()));
        setBlock(
                record,
                ALIAS,
                set.aliasTarget(),
                (block, alias) -> block.set("name", DnsNames.canonical(alias.dnsName()))
                        .set("zone_id", alias.hostedZoneId())
                        .set("evaluate_target_health", Boolean.TRUE.equals(alias.evaluateTargetHealth())));
        setBlock(record, WEIGHTED, set.weight(), (block, weight) -> block.set("weight", weight.longValue()));
        setBlock(record, LATENCY, set.regionAsString(), (block, region) -> block.set("region", region));
        setBlock(record, FAILOVER, set.failoverAsString(), (block, role) -> block.set("type", role));
        setBlock(
                record,
                GEOLOCATION,
                set.geoLocation(),
                (block, place) -> block.set("continent", place.continentCode())
                        .set("country", place.countryCode())
                        .set("subdivision", place.subdivisionCode()));
    }

    /** Whether two records of one type have the same values, however they are spelt. */
    static boolean sameValues(Attributes one, Attributes other) {
        return meanings(one.string("type"), values(one)).equals(meanings(other.string("type"), values(other)));
    }

    /** Whether they answer alike. */
    static boolean same(ResourceRecordSet one, ResourceRecordSet other) {
        return meanings(one.typeAsString(), values(one)).equals(meanings(other.typeAsString(), values(other)))
                && rest(one).equals(rest(other));
    }

    /** Route 53 does not change a record from one routing policy to another. */
    static boolean samePolicy(ResourceRecordSet one, ResourceRecordSet other) {
        return policies(one).equals(policies(other));
    }

    private static List<Boolean> policies(ResourceRecordSet set) {
        return List.of(
                set.weight() != null,
                set.regionAsString() != null,
                set.failoverAsString() != null,
                set.geoLocation() != null,
                Boolean.TRUE.equals(set.multiValueAnswer()));
    }

    private static ResourceRecordSet rest(ResourceRecordSet set) {
        AliasTarget alias = set.aliasTarget();
        return set.toBuilder()
                .name(DnsNames.canonical(set.name()))
                .resourceRecords(List.of())
                .aliasTarget(
                        alias == null
                                ? null
                                : alias.toBuilder()
                                        .dnsName(DnsNames.canonical(alias.dnsName()))
                                        .build())
                .build();
    }

    private static List<String> values(Attributes record) {
        return record.has(RECORDS)
                ? record.get(RECORDS).elements().stream().map(Value::asString).toList()
                : List.of();
    }

    private static List<String> values(ResourceRecordSet set) {
        return set.resourceRecords().stream()
                .map(ResourceRecord::value)
                .map(value -> Route53RecordSchema.isText(set.typeAsString()) ? TextValues.unquoted(value) : value)
                .toList();
    }

    private static Set<List<String>> meanings(String type, List<String> values) {
        return values.stream().map(value -> meaning(type, value)).collect(Collectors.toSet());
    }

    private static List<String> meaning(String type, String value) {
        return Route53RecordSchema.isText(type) ? TextValues.meaning(value) : List.of(value);
    }

    private static <T> void setBlock(
            Attributes record, String name, @Nullable T reported, BiFunction<Attributes, T, Attributes> fill) {
        record.setBlocks(name, reported == null ? List.of() : List.of(fill.apply(record.newBlock(name), reported)));
    }
}

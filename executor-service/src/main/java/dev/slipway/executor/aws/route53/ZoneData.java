package dev.slipway.executor.aws.route53;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.DnsNames;
import dev.slipway.configuration.schema.aws.TagSchema;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudDataSource;
import dev.slipway.executor.provider.ProviderException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import software.amazon.awssdk.services.route53.model.GetHostedZoneResponse;
import software.amazon.awssdk.services.route53.model.HostedZone;
import software.amazon.awssdk.services.route53.model.LinkedService;
import software.amazon.awssdk.services.route53.model.ListHostedZonesResponse;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.TagResourceType;

/** The data source {@code aws_route53_zone}. */
public final class ZoneData implements CloudDataSource<AwsSession> {
    private record Match(GetHostedZoneResponse details, Map<String, String> tags) {}

    @Override
    public void read(AwsSession session, Attributes object, Call call) {
        List<Match> matches =
                object.findString("zone_id").map(List::of).orElseGet(() -> candidates(session, object, call)).stream()
                        .flatMap(id -> match(session, DnsNames.zoneId(id), object, call).stream())
                        .toList();
        if (matches.size() != 1) {
            String sought =
                    (object.has("zone_id") ? "" : wantsPrivate(object) ? "private " : "public ") + "hosted zone";
            String subject = object.findString("name")
                    .or(() -> object.findString("zone_id"))
                    .map(text -> " \"" + text + "\"")
                    .orElse("");
            throw matches.isEmpty()
                    ? new ProviderException("no_match", "No " + sought + subject + " matches.")
                    : new ProviderException(
                            "several_matches",
                            "More than one " + sought + subject + " matches: "
                                    + matches.stream()
                                            .map(match -> DnsNames.zoneId(
                                                    match.details().hostedZone().id()))
                                            .collect(Collectors.joining(", "))
                                    + ". Choose with zone_id, vpc_id or tags.");
        }
        describe(session, matches.getFirst(), object, call);
    }

    private static List<String> candidates(AwsSession session, Attributes object, Call call) {
        List<HostedZone> zones = new ArrayList<>();
        String next = null;
        do {
            String marker = next;
            ListHostedZonesResponse page =
                    session.route53(call, client -> client.listHostedZones(request -> request.marker(marker)));
            zones.addAll(page.hostedZones());
            next = Boolean.TRUE.equals(page.isTruncated()) ? page.nextMarker() : null;
        } while (next != null);
        return zones.stream()
                .filter(zone -> !object.has("name")
                        || DnsNames.canonical(zone.name()).equals(DnsNames.canonical(object.string("name"))))
                .filter(zone -> isPrivate(zone) == wantsPrivate(object))
                .map(HostedZone::id)
                .toList();
    }

    private static Optional<Match> match(AwsSession session, String id, Attributes object, Call call) {
        GetHostedZoneResponse details =
                session.route53(call, client -> client.getHostedZone(request -> request.id(id)));
        if (object.has("vpc_id")
                && details.vpCs().stream()
                        .noneMatch(vpc -> object.string("vpc_id").equals(vpc.vpcId()))) {
            return Optional.empty();
        }
        Map<String, String> tags = new TreeMap<>();
        session.route53(
                        call,
                        client -> client.listTagsForResource(request ->
                                request.resourceType(TagResourceType.HOSTEDZONE).resourceId(id)))
                .resourceTagSet()
                .tags()
                .forEach(tag -> tags.put(tag.key(), requireNonNullElse(tag.value(), "")));
        return tags.entrySet().containsAll(object.entries("tags").entrySet())
                ? Optional.of(new Match(details, tags))
                : Optional.empty();
    }

    private static void describe(AwsSession session, Match match, Attributes object, Call call) {
        HostedZone zone = match.details().hostedZone();
        String id = DnsNames.zoneId(zone.id());
        String name = DnsNames.canonical(zone.name());
        Optional<LinkedService> service = Optional.ofNullable(zone.linkedService());
        // A private zone has no delegation set.
        List<String> servers = isPrivate(zone) || match.details().delegationSet() == null
                ? new RecordKey(name, "NS", "")
                        .in(new ZoneReads(session, id, 0).named(name, call)).stream()
                                .flatMap(set -> set.resourceRecords().stream())
                                .map(ResourceRecord::value)
                                .toList()
                : match.details().delegationSet().nameServers();
        Map<String, String> tags = new TreeMap<>(match.tags());
        tags.keySet().removeIf(TagSchema::isReserved);
        object.set("id", id)
                .set("zone_id", id)
                .set("name", name)
                .set("arn", "arn:" + session.partition() + ":route53:::hostedzone/" + id)
                .set("private_zone", isPrivate(zone))
                .set("caller_reference", zone.callerReference())
                .set("comment", zone.config() == null ? null : zone.config().comment())
                .set(
                        "linked_service_description",
                        service.map(LinkedService::description).orElse(""))
                .set(
                        "linked_service_principal",
                        service.map(LinkedService::servicePrincipal).orElse(""))
                .set("resource_record_set_count", requireNonNullElse(zone.resourceRecordSetCount(), 0L))
                .setStrings("name_servers", servers)
                .set("primary_name_server", servers.stream().findFirst().orElse(""))
                .setEntries("tags", tags);
    }

    private static boolean wantsPrivate(Attributes object) {
        return object.flag("private_zone") || object.has("vpc_id");
    }

    private static boolean isPrivate(HostedZone zone) {
        return zone.config() != null && Boolean.TRUE.equals(zone.config().privateZone());
    }
}

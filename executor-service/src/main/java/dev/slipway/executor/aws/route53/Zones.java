package dev.slipway.executor.aws.route53;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.DnsNames;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.services.route53.model.HostedZone;

/** The hosted zones that a session has met. Each is asked about once. */
final class Zones {
    static final String NO_SUCH_ZONE = "NoSuchHostedZone";

    private final AwsSession session;
    private final Propagation propagation;
    private final Map<String, CompletableFuture<Zone>> byId = new ConcurrentHashMap<>();

    private Zones(AwsSession session) {
        this.session = session;
        this.propagation = new Propagation(session);
    }

    /** The zone of a record. */
    static Zone of(AwsSession session, Attributes record, Call call) {
        return session.shared(Zones.class, Zones::new).get(DnsNames.zoneId(record.string("zone_id")), call);
    }

    private Zone get(String id, Call call) {
        return call.join(
                () -> "Route 53 to report on the zone " + id,
                byId.compute(
                        id,
                        (same, earlier) -> earlier != null && !earlier.isCompletedExceptionally()
                                ? earlier
                                : CompletableFuture.supplyAsync(() -> fetch(id), Thread::startVirtualThread)));
    }

    private Zone fetch(String id) {
        HostedZone zone = session.route53(
                        Call.detached(Duration.ofMinutes(5)), client -> client.getHostedZone(request -> request.id(id)))
                .hostedZone();
        return new Zone(
                DnsNames.canonical(zone.name()),
                new ZoneReads(session, id, requireNonNullElse(zone.resourceRecordSetCount(), 0L)),
                new ZoneChanges(session, id, propagation),
                propagation);
    }
}

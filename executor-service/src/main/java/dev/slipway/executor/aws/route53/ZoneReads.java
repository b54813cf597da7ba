package dev.slipway.executor.aws.route53;

import dev.slipway.configuration.schema.aws.DnsNames;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Batcher;
import dev.slipway.executor.cloud.Call;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.route53.model.ListResourceRecordSetsRequest;
import software.amazon.awssdk.services.route53.model.ListResourceRecordSetsResponse;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/** Reads a zone's records for many threads: the whole zone, or a name at a time where that takes fewer requests. */
final class ZoneReads {
    private static final int PAGE = 300;
    /** Enough for most names, each of whose types and set identifiers is a record. */
    private static final int PAGE_FOR_A_NAME = 20;

    private final AwsSession session;
    private final String zone;
    private final long pages;
    private final Batcher<String, List<ResourceRecordSet>> byName =
            new Batcher<>(10_000, Duration.ofMillis(100), this::lookUp);

    /** {@code size} is how many records the zone had when the session met it. */
    ZoneReads(AwsSession session, String zone, long size) {
        this.session = session;
        this.zone = zone;
        this.pages = size / PAGE + 1;
    }

    /** The records of all types that have a canonical name. Those of changes that are pending count. */
    List<ResourceRecordSet> named(String name, Call call) {
        return byName.get(name, call).orElse(List.of());
    }

    private Map<String, List<ResourceRecordSet>> lookUp(List<String> names, Call call) {
        Stream<ResourceRecordSet> records = names.size() > pages
                ? list(null, call).stream()
                : names.stream()
                        .flatMap(name -> list(name, call).stream()
                                .filter(record ->
                                        DnsNames.canonical(record.name()).equals(name)));
        return records.collect(Collectors.groupingBy(record -> DnsNames.canonical(record.name())));
    }

    /** With no name, it reads them all. */
    private List<ResourceRecordSet> list(@Nullable String name, Call call) {
        List<ResourceRecordSet> records = new ArrayList<>();
        ListResourceRecordSetsRequest.Builder next = ListResourceRecordSetsRequest.builder()
                .hostedZoneId(zone)
                .startRecordName(name == null ? null : name + ".")
                .maxItems(String.valueOf(name == null ? PAGE : PAGE_FOR_A_NAME));
        while (true) {
            ListResourceRecordSetsRequest request = next.build();
            ListResourceRecordSetsResponse page =
                    session.route53(call, client -> client.listResourceRecordSets(request));
            records.addAll(page.resourceRecordSets());
            if (!Boolean.TRUE.equals(page.isTruncated())
                    || (name != null
                            && !DnsNames.canonical(page.nextRecordName()).equals(name))) {
                return records;
            }
            next.startRecordName(page.nextRecordName())
                    .startRecordType(page.nextRecordTypeAsString())
                    .startRecordIdentifier(page.nextRecordIdentifier())
                    .maxItems(String.valueOf(PAGE));
        }
    }
}

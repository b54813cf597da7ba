package dev.slipway.executor.aws.lab;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import software.amazon.awssdk.services.route53.model.Change;
import software.amazon.awssdk.services.route53.model.ChangeAction;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/** A public zone in moto, which a test reads and changes behind the proxy's back. */
public record HostedZone(AwsProxy aws, String id) {
    public static HostedZone create(AwsProxy aws, String name) {
        String id = aws.route53()
                .createHostedZone(request ->
                        request.name(name).callerReference(UUID.randomUUID().toString()))
                .hostedZone()
                .id();
        return new HostedZone(aws, id.replace("/hostedzone/", ""));
    }

    /** All but the zone's own NS and SOA. */
    public List<ResourceRecordSet> records() {
        return aws
                .route53()
                .listResourceRecordSetsPaginator(request -> request.hostedZoneId(id))
                .resourceRecordSets()
                .stream()
                .filter(set -> !List.of("NS", "SOA").contains(set.typeAsString()))
                .toList();
    }

    /** The values, by a record's name and type, as in "www.example.test. A". */
    public Map<String, List<String>> values() {
        Map<String, List<String>> values = new TreeMap<>();
        records()
                .forEach(set -> set.resourceRecords()
                        .forEach(record -> values.computeIfAbsent(
                                        set.name() + " " + set.typeAsString(), key -> new ArrayList<>())
                                .add(record.value())));
        return values;
    }

    public void put(String name, String type, String value) {
        change(
                ChangeAction.UPSERT,
                ResourceRecordSet.builder()
                        .name(name)
                        .type(type)
                        .ttl(60L)
                        .resourceRecords(ResourceRecord.builder().value(value).build())
                        .build());
    }

    public void change(ChangeAction action, ResourceRecordSet set) {
        aws.route53()
                .changeResourceRecordSets(request -> request.hostedZoneId(id)
                        .changeBatch(batch -> batch.changes(Change.builder()
                                .action(action)
                                .resourceRecordSet(set)
                                .build())));
    }
}

package dev.slipway.executor.aws.route53;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.DnsNames;
import java.util.List;
import java.util.Optional;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/** What names a record within its zone. The name is canonical, and {@code set} is empty without a routing policy. */
record RecordKey(String name, String type, String set) {
    static RecordKey of(ResourceRecordSet record) {
        return new RecordKey(
                DnsNames.canonical(record.name()),
                record.typeAsString(),
                requireNonNullElse(record.setIdentifier(), ""));
    }

    static RecordKey of(Attributes record, Zone zone) {
        String name = DnsNames.canonical(record.string("name"));
        String whole = name.isEmpty() ? zone.name() : name.endsWith(zone.name()) ? name : name + "." + zone.name();
        return new RecordKey(whole, record.string("type"), record.string("set_identifier"));
    }

    Optional<ResourceRecordSet> in(List<ResourceRecordSet> records) {
        return records.stream().filter(record -> of(record).equals(this)).findFirst();
    }

    @Override
    public String toString() {
        return "the " + type + " record " + name + (set.isEmpty() ? "" : " (" + set + ")");
    }
}

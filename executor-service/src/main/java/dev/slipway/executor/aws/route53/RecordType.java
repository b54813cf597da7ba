package dev.slipway.executor.aws.route53;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.DnsNames;
import dev.slipway.configuration.schema.aws.Route53RecordSchema;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.aws.AwsErrors;
import dev.slipway.executor.aws.AwsSession;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.CloudType;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.route53.model.Change;
import software.amazon.awssdk.services.route53.model.ChangeAction;
import software.amazon.awssdk.services.route53.model.ResourceRecord;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;

/**
 * {@code aws_route53_record}. A record can carry no tag. So an intent is stored only once its name is seen to be free,
 * and a record that later has that name and the planned values is taken for the one that it made.
 */
public final class RecordType implements CloudType<AwsSession> {
    private static final String ID = "id";
    private static final Pattern IMPORT_ID = Pattern.compile(
            "([A-Za-z0-9]{1,32})_(.*?)_(" + String.join("|", Route53RecordSchema.TYPES) + ")(?:_(.+))?");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    /** The changes that a session's launches made, by their tokens, until they are waited for. */
    private static final class Launches {
        final Map<String, String> changes = new ConcurrentHashMap<>();

        static Map<String, String> of(AwsSession session) {
            return session.shared(Launches.class, unused -> new Launches()).changes;
        }
    }

    @Override
    public boolean reaches(AwsSession session, String account) {
        return account.startsWith(session.globalAccount());
    }

    @Override
    public void plan(@Nullable Attributes prior, Attributes planned, Set<String> replacing) {
        if (prior == null) {
            return;
        }
        if (planned.has("name") && DnsNames.canonical(planned.string("name")).equals(prior.string("fqdn"))) {
            planned.set("name", prior.get("name"));
            replacing.remove("name");
        }
        if (planned.differs(prior, "type") || planned.differs(prior, "set_identifier")) {
            planned.setUnknown(ID);
        } else if (planned.isKnown("records") && RecordSets.sameValues(prior, planned)) {
            planned.set("records", prior.get("records"));
        }
    }

    @Override
    public String prepare(AwsSession session, Attributes object, Call call) {
        Zone zone = Zones.of(session, object, call);
        if (!object.flag("allow_overwrite") && current(zone, object, call).isPresent()) {
            throw exists(RecordKey.of(object, zone));
        }
        return "";
    }

    @Override
    public void launch(AwsSession session, Attributes object, Intent intent, Call call) {
        Zone zone = Zones.of(session, object, call);
        ChangeAction action = object.flag("allow_overwrite") ? ChangeAction.UPSERT : ChangeAction.CREATE;
        String change;
        try {
            change = zone.changes().submit(List.of(change(action, RecordSets.of(object, zone))), call);
        } catch (ProviderException first) {
            if (!followsLostReply(first)) {
                throw first;
            }
            change = launchAgain(zone, object, call);
        }
        Launches.of(session).put(intent.token(), change);
        object.set(ID, id(object));
    }

    @Override
    public boolean find(AwsSession session, Attributes object, Intent intent, Call call) {
        boolean found = unlessZoneIsGone(() -> {
            Zone zone = Zones.of(session, object, call);
            return current(zone, object, call)
                    .filter(set -> RecordSets.same(set, RecordSets.of(object, zone)))
                    .isPresent();
        });
        if (found) {
            object.set(ID, id(object));
        }
        return found;
    }

    /** Where another executor made the change, its id is lost, and making it again gives one to wait for. */
    @Override
    public void finish(AwsSession session, Attributes object, Intent intent, Call call) {
        Zone zone = Zones.of(session, object, call);
        String change = Launches.of(session).remove(intent.token());
        zone.propagation().await(change != null ? change : write(zone, RecordKey.of(object, zone), object, call), call);
    }

    @Override
    public boolean read(AwsSession session, Attributes object, Call call) {
        return unlessZoneIsGone(() -> {
            Optional<ResourceRecordSet> set = current(Zones.of(session, object, call), object, call);
            set.ifPresent(found -> RecordSets.read(found, object));
            return set.isPresent();
        });
    }

    @Override
    public void update(AwsSession session, Attributes prior, Attributes object, Call call) {
        Zone zone = Zones.of(session, object, call);
        if (!RecordSets.same(RecordSets.of(prior, zone), RecordSets.of(object, zone))) {
            zone.propagation().await(write(zone, RecordKey.of(prior, zone), object, call), call);
        }
        if (!object.has(ID)) {
            object.set(ID, id(object));
        }
    }

    @Override
    public void delete(AwsSession session, Attributes object, Call call) {
        unlessZoneIsGone(() -> {
            Zone zone = Zones.of(session, object, call);
            RecordKey key = RecordKey.of(object, zone);
            if (key.name().equals(zone.name()) && List.of("NS", "SOA").contains(key.type())) {
                call.notice("Route 53 keeps " + key + " for as long as the zone exists, so it is only forgotten.");
            } else {
                remove(zone, object, call)
                        .ifPresent(change -> zone.propagation().await(change, call));
            }
            return true;
        });
    }

    @Override
    public void importId(AwsSession session, String id, Attributes object, Call call) {
        Matcher parts = IMPORT_ID.matcher(id);
        if (!parts.matches()) {
            throw new ProviderException(
                    "invalid_id",
                    "A record's id is ZONE_NAME_TYPE or ZONE_NAME_TYPE_SET, as in Z0123456789ABC_www.example.com_A, but this is \""
                            + id + "\".");
        }
        object.set(ID, id)
                .set("zone_id", parts.group(1))
                .set("name", parts.group(2))
                .set("type", parts.group(3));
        Optional.ofNullable(parts.group(4)).ifPresent(set -> object.set("set_identifier", set));
    }

    /** The first try may have made the record, so only Route 53's verdict on the record itself is a definite failure. */
    private static String launchAgain(Zone zone, Attributes object, Call call) {
        try {
            return write(zone, null, object, call);
        } catch (ProviderException e) {
            boolean verdict = AwsErrors.is(e, "record_exists", "InvalidChangeBatch", "InvalidInput");
            throw verdict || e.status() != StepStatus.FAILED
                    ? e
                    : ProviderException.uncertain(e.code(), e.getMessage());
        }
    }

    /** Puts the record in the place of the {@code former} one, in one change, from whatever the zone now has. */
    private static String write(Zone zone, @Nullable RecordKey former, Attributes object, Call call) {
        ResourceRecordSet wanted = RecordSets.of(object, zone);
        RecordKey key = RecordKey.of(wanted);
        return call.retry(PATIENCE, RecordType::followsLostReply, () -> {
            List<ResourceRecordSet> namesakes = zone.reads().named(key.name(), call);
            Optional<ResourceRecordSet> occupant = key.in(namesakes);
            if (!key.equals(former)
                    && !object.flag("allow_overwrite")
                    && occupant.filter(set -> !RecordSets.same(set, wanted)).isPresent()) {
                throw exists(key);
            }
            List<Change> changes = new ArrayList<>();
            if (former != null && !former.equals(key)) {
                former.in(namesakes).ifPresent(set -> changes.add(deletion(set)));
            }
            Optional<ResourceRecordSet> unfit = occupant.filter(set -> !RecordSets.samePolicy(set, wanted));
            unfit.ifPresent(set -> changes.add(deletion(set)));
            changes.add(change(
                    occupant.isPresent() && unfit.isEmpty() ? ChangeAction.UPSERT : ChangeAction.CREATE, wanted));
            return zone.changes().submit(changes, call);
        });
    }

    /** A deletion must quote the record as it is, so one that is refused is tried again if the record has changed. */
    private static Optional<String> remove(Zone zone, Attributes object, Call call) {
        Optional<ResourceRecordSet> set = current(zone, object, call);
        while (set.isPresent()) {
            try {
                return Optional.of(zone.changes().submit(List.of(deletion(set.get())), call));
            } catch (ProviderException e) {
                if (!ZoneChanges.concernsAChange(e)) {
                    throw e;
                }
                Optional<ResourceRecordSet> now = current(zone, object, call);
                if (now.equals(set) && !AwsErrors.isUncertain(e)) {
                    throw e;
                }
                set = now;
            }
        }
        return Optional.empty();
    }

    /** A request that is repeated after a lost reply is refused if the first took effect, and so are its batch-mates. */
    private static boolean followsLostReply(RuntimeException failure) {
        return AwsErrors.isUncertain(failure) && ZoneChanges.concernsAChange(failure);
    }

    private static Optional<ResourceRecordSet> current(Zone zone, Attributes object, Call call) {
        RecordKey key = RecordKey.of(object, zone);
        return key.in(zone.reads().named(key.name(), call));
    }

    private static boolean unlessZoneIsGone(BooleanSupplier work) {
        try {
            return work.getAsBoolean();
        } catch (ProviderException e) {
            if (!AwsErrors.is(e, Zones.NO_SUCH_ZONE)) {
                throw e;
            }
            return false;
        }
    }

    private static Change deletion(ResourceRecordSet set) {
        // Route 53 refuses an empty list of values, which an alias may be listed with.
        return change(
                ChangeAction.DELETE,
                set.resourceRecords().isEmpty()
                        ? set.toBuilder()
                                .resourceRecords((List<ResourceRecord>) null)
                                .build()
                        : set);
    }

    private static Change change(ChangeAction action, ResourceRecordSet set) {
        return Change.builder().action(action).resourceRecordSet(set).build();
    }

    private static String id(Attributes object) {
        return String.join(
                        "_",
                        DnsNames.zoneId(object.string("zone_id")),
                        object.string("name").toLowerCase(Locale.ROOT),
                        object.string("type"))
                + object.findString("set_identifier").map(set -> "_" + set).orElse("");
    }

    private static ProviderException exists(RecordKey key) {
        return new ProviderException(
                "record_exists",
                "The zone has " + key + " already. Import it, or set allow_overwrite to take it over.");
    }
}

package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.evaluation.Trigger;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.UnknownValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The changes that have been planned so far, and what they mean for the resources that are planned next. */
final class Draft {
    private final SortedMap<ObjectAddress, Change> changes = new TreeMap<>();
    private final Map<ResourceAddress, Set<ModuleInstance>> pending = new HashMap<>();
    private final Map<ResourceAddress, Set<ModuleInstance>> altered = new HashMap<>();
    private final SortedMap<ObjectAddress, Change> drift = new TreeMap<>();
    private final List<StateEdit> imports = new ArrayList<>();
    private final Set<ResourceAddress> partial = new HashSet<>();

    void add(Change change) {
        changes.put(change.address(), change);
        if (change.action() != ChangeAction.NONE) {
            note(pending, change);
        }
        if (alters(change)) {
            note(altered, change);
        }
    }

    /** Takes a provider's word on how an object is now, which is absent if the object is gone. */
    void refresh(Inventory.Item item, @Nullable ResourceObject found) {
        item.current = found == null ? null : requireNonNull(item.current).with(found);
        String was = item.stored.object().attributes();
        // What a move to another type or a plugin's upgrade changes has not changed outside.
        boolean converted = (item.movedFrom() != null
                        && !InstanceAddress.parse(item.movedFrom())
                                .type()
                                .equals(item.address.instance().type()))
                || (found != null
                        && item.stored.origin().byPlugin()
                        && found.schemaVersion() != item.stored.object().schemaVersion());
        if (found == null
                || !(converted
                        || was.equals(found.attributes())
                        || ValueCodec.decode(was).equals(ValueCodec.decode(found.attributes())))) {
            drift.put(
                    item.address,
                    new Change(
                            item.address,
                            found == null ? ChangeAction.DELETE : ChangeAction.UPDATE,
                            item.stored,
                            null,
                            found == null ? null : found.attributes(),
                            Change.Notes.NONE,
                            Change.Setup.NONE,
                            null));
        }
    }

    void imported(StoredResource resource) {
        imports.add(new StateEdit(null, resource));
    }

    /** Says that some instance of the resource has no value in this run. */
    void leaveIncomplete(ResourceAddress resource) {
        partial.add(resource);
    }

    boolean isIncomplete(ResourceAddress resource) {
        return partial.contains(resource);
    }

    /** Within the reader's own module, only its own instance of that module counts. */
    boolean hasPendingChanges(ResourceAddress resource, ModuleInstance reader) {
        Set<ModuleInstance> modules = pending.getOrDefault(resource, Set.of());
        return resource.module().equals(reader.path()) ? modules.contains(reader) : !modules.isEmpty();
    }

    /** Whether one entry of {@code replace_triggered_by} calls for a replacement. */
    boolean fires(Trigger trigger) {
        if (trigger.key() == null && trigger.path().isEmpty()) {
            return altered.getOrDefault(trigger.resource(), Set.of()).contains(trigger.module());
        }
        Change change = changes.get(ObjectAddress.current(
                trigger.resource().instance(trigger.module(), requireNonNullElse(trigger.key(), InstanceKey.NONE))));
        if (change == null || !alters(change)) {
            return false;
        }
        return trigger.path().isEmpty()
                || !part(requireNonNull(change.prior()).object().attributes(), trigger.path())
                        .equals(part(requireNonNull(change.planned()), trigger.path()));
    }

    Collection<Change> changes() {
        return changes.values();
    }

    Collection<Change> drift() {
        return drift.values();
    }

    List<StateEdit> imports() {
        return imports;
    }

    private static boolean alters(Change change) {
        return (change.action() == ChangeAction.UPDATE
                        && !requireNonNull(change.prior()).object().attributes().equals(change.planned()))
                || change.action() == ChangeAction.REPLACE;
    }

    private static void note(Map<ResourceAddress, Set<ModuleInstance>> index, Change change) {
        index.computeIfAbsent(change.resource(), resource -> new HashSet<>())
                .add(change.address().instance().module());
    }

    /** Empty where the path leads nowhere. */
    private static Optional<Value> part(String attributes, List<String> path) {
        Optional<Value> value = Optional.of(ValueCodec.decode(attributes));
        for (String step : path) {
            value = value.flatMap(whole -> switch (whole) {
                case UnknownValue unknown -> Optional.of(whole);
                case MappingValue mapping -> mapping.attribute(step);
                case SequenceValue sequence
                when step.matches("\\d{1,9}") ->
                    sequence.elements().stream().skip(Integer.parseInt(step)).findFirst();
                default -> Optional.empty();
            });
        }
        return value;
    }
}

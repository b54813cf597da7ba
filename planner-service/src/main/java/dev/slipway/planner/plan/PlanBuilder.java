package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Ids;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds the configuration's instances against the state. What the configuration does not account for is deleted. */
final class PlanBuilder {
    private final RunSnapshot run;
    private final StackState state;
    private final Map<InstanceAddress, StoredResource> stored = new HashMap<>();
    private final Set<String> accountedFor = new HashSet<>();
    private final SortedMap<InstanceAddress, Change> changes = new TreeMap<>();

    PlanBuilder(RunSnapshot run) {
        this.run = run;
        this.state = requireNonNull(run.state());
        state.resources().forEach(resource -> stored.put(InstanceAddress.parse(resource.address()), resource));
    }

    /** As in Terraform, a resource that gains or loses {@code count} keeps its first instance. */
    Optional<StoredResource> prior(InstanceAddress address) {
        StoredResource prior = stored.get(address);
        InstanceKey first = InstanceKey.of(0);
        if (prior == null && address.key().equals(first)) {
            prior = stored.get(address.resource().instance(InstanceKey.NONE));
        } else if (prior == null && address.key().equals(InstanceKey.NONE)) {
            prior = stored.get(address.resource().instance(first));
        }
        return Optional.ofNullable(prior);
    }

    /** {@code provisioners} is asked only if they will run. */
    void add(
            Instance instance,
            ResourceOrigin origin,
            InstancePlan answer,
            Supplier<List<ProvisionerPreview>> provisioners) {
        InstanceAddress address = instance.address();
        StoredResource prior = prior(address).orElse(null);
        ResourceObject refreshed = answer.refreshed();
        StoredResource current = prior == null || refreshed == null
                ? null
                : new StoredResource(prior.address(), prior.origin(), refreshed, prior.tainted());
        accountedFor.add(current == null ? address.toString() : current.address());
        ChangeAction action = action(current, answer);
        changes.put(
                address,
                new Change(
                        address,
                        new Plan.Instance(
                                address.toString(), action, current, origin, answer.planned(), false, List.of(), null),
                        current != null && current.tainted()
                                ? "it is tainted: its provisioners did not all succeed"
                                : null,
                        answer.requiresReplace(),
                        action.creates() ? provisioners.get() : List.of(),
                        instance.resource().range()));
    }

    Decisions.Planned build(Map<String, Value> outputs, List<Diagnostic> warnings) {
        stored.forEach((address, prior) -> {
            if (!accountedFor.contains(prior.address())) {
                changes.put(address, deletion(address, prior));
            }
        });
        Ids ids = new Ids(run);
        return new Decisions.Planned(
                new Plan(changes.values().stream().map(Change::instance).toList(), List.of(), Map.of(), Set.of()),
                PlanViews.of(changes.values(), state.outputs(), outputs, warnings),
                changes.values().stream()
                        .flatMap(change -> change.steps(ids).stream())
                        .toList());
    }

    private Change deletion(InstanceAddress address, StoredResource prior) {
        String reason = run.action() == Action.DESTROY ? null : "it is no longer in the configuration";
        return new Change(
                address,
                new Plan.Instance(prior.address(), ChangeAction.DELETE, prior, null, null, false, List.of(), null),
                reason,
                List.of(),
                List.of(),
                null);
    }

    private static ChangeAction action(@Nullable StoredResource current, InstancePlan answer) {
        if (current == null) {
            return ChangeAction.CREATE;
        }
        if (current.tainted() || !answer.requiresReplace().isEmpty()) {
            return ChangeAction.REPLACE;
        }
        // The encoded forms differ also when only a value's sensitivity does, which the state must follow.
        return current.object().attributes().equals(answer.planned()) ? ChangeAction.NONE : ChangeAction.UPDATE;
    }
}

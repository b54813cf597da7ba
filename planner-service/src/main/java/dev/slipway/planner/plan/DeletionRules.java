package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.provisioners.Candidate;
import dev.slipway.planner.provisioners.ProvisionerSteps;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What the configuration and the state say about deleting an object: whether it may be, when, and what runs first. */
final class DeletionRules {
    /**
     * How one object is deleted.
     *
     * @param createFirst it goes only after the changes around it
     * @param shown one for each step of the teardown
     */
    record Terms(boolean createFirst, Plan.@Nullable Teardown teardown, List<PlanView.PlannedProvisioner> shown) {
        static final Terms NONE = new Terms(false, null, List.of());
    }

    private final Context context;
    private final Evaluation applying;
    private final ProvisionerPlans provisioners;
    private final Set<String> createdFirst = new HashSet<>();

    /** Needs every change of the draft. {@code applying} knows the time, so that a teardown is wholly known in the plan. */
    DeletionRules(Context context, Evaluation applying, ProvisionerPlans provisioners) {
        this.context = context;
        this.applying = applying;
        this.provisioners = provisioners;
        spreadCreateBeforeDestroy();
    }

    boolean createsFirst(ResourceAddress resource) {
        return createdFirst.contains(resource.toString());
    }

    /** Throws a {@link DiagnosticException} if the object must not be deleted, or its provisioners have a mistake. */
    Terms terms(Change change) {
        Optional<Resource> block = context.configuration().resource(change.resource());
        if (!change.address().isDeposed()
                && block.filter(resource -> resource.lifecycle().preventDestroy())
                        .isPresent()) {
            throw DiagnosticException.error(
                    "Instance cannot be destroyed",
                    change.address() + " has prevent_destroy, but the plan would "
                            + (change.action() == ChangeAction.REPLACE ? "replace" : "destroy")
                            + " it. Remove prevent_destroy, or narrow the run with -target.",
                    block.get().range());
        }
        boolean createFirst = createsFirst(change.resource());
        StoredResource prior = requireNonNull(change.prior());
        String skipped = prior.tainted()
                ? "the object is tainted"
                : change.address().isDeposed() || (createFirst && change.action() == ChangeAction.REPLACE)
                        ? "create_before_destroy deposes the object"
                        : null;
        Provisioners teardown = skipped == null ? teardown(change.address().instance(), prior) : prior.teardown();
        if (teardown == null) {
            return new Terms(createFirst, null, List.of());
        }
        List<Candidate> candidates =
                teardown.steps().stream().map(Candidate::of).toList();
        List<PlanView.PlannedProvisioner> shown = skipped == null
                ? provisioners.remaining(prior, candidates, true, teardown.bundle())
                : ProvisionerPlans.all(candidates, true, skipped);
        List<Integer> positions = ProvisionerPlans.positions(shown);
        return new Terms(createFirst, positions.isEmpty() ? null : new Plan.Teardown(teardown, positions), shown);
    }

    /** What the files say now wins over what was stored, so that a failing script can be fixed. */
    private @Nullable Provisioners teardown(InstanceAddress address, StoredResource prior) {
        Optional<List<Provisioner>> written = applying.destroyProvisioners(
                address, ValueCodec.decode(prior.object().attributes()));
        if (written.isPresent()) {
            return ProvisionerSteps.of(context.run().settings().bundle(), written.get(), applying.secrets(address));
        }
        if (context.configuration().removal(address).isPresent()) {
            return null;
        }
        Optional<Resource> block = context.configuration().resource(address.resource());
        if (prior.teardown() == null
                && block.filter(resource -> !resource.destroyProvisioners().isEmpty())
                        .isPresent()) {
            throw DiagnosticException.error(
                    "Destroy-time provisioner cannot run",
                    "The destroy-time provisioners of " + address + " refer to more than self, so they run as they were"
                            + " when it was last applied, and Slipway has not applied them yet. Apply it first, or refer to self alone.",
                    block.get().destroyProvisioners().getFirst().range());
        }
        return prior.teardown();
    }

    /** Whatever a resource with {@code create_before_destroy} depends on has it too, or the order would have a cycle. */
    private void spreadCreateBeforeDestroy() {
        Configuration configuration = context.configuration();
        Map<String, Set<String>> stored = new HashMap<>();
        Deque<String> pending = new ArrayDeque<>();
        configuration.resources().stream()
                .filter(resource -> resource.lifecycle().createBeforeDestroy())
                .forEach(resource -> pending.add(resource.address().toString()));
        for (Change change : context.draft().changes()) {
            if (change.action().deletes()) {
                ResourceOrigin origin = requireNonNull(change.prior()).origin();
                stored.computeIfAbsent(change.resource().toString(), name -> new HashSet<>())
                        .addAll(origin.dependencies());
                if (origin.createBeforeDestroy() && change.block() == null) {
                    pending.add(change.resource().toString());
                }
            }
        }
        Map<String, Resource> blocks = configuration.resources().stream()
                .collect(Collectors.toMap(resource -> resource.address().toString(), resource -> resource));
        while (!pending.isEmpty()) {
            String name = pending.remove();
            if (createdFirst.add(name)) {
                pending.addAll(stored.getOrDefault(name, Set.of()));
                Optional.ofNullable(blocks.get(name))
                        .ifPresent(block -> configuration
                                .graph()
                                .resourceDependencies(block)
                                .forEach(dependency -> pending.add(dependency.toString())));
            }
        }
    }
}

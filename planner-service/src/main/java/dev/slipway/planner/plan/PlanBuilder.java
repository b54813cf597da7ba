package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Outputs;
import dev.slipway.planner.services.ServiceRun;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a finished draft into the plan, its view and its steps. */
final class PlanBuilder {
    /** The outputs that the run sets, and those that it leaves as they are. Any other is removed. */
    record OutputPlan(Map<String, Value> values, Set<String> kept) {}

    private final Context context;
    private final DeletionRules rules;
    private final Ids ids;
    private final List<Plan.Instance> instances = new ArrayList<>();
    private final List<PlanView.ResourceChange> shown = new ArrayList<>();
    private final List<NewStep> steps = new ArrayList<>();

    PlanBuilder(Context context, DeletionRules rules) {
        this.context = context;
        this.rules = rules;
        this.ids = new Ids(context.run());
    }

    void add(Change change) {
        DeletionRules.Terms terms = change.action().deletes() ? rules.terms(change) : DeletionRules.Terms.NONE;
        ResourceOrigin origin = change.origin();
        if (origin != null && rules.createsFirst(change.resource())) {
            origin = origin.creatingBeforeDestroy();
        }
        Plan.Instance instance = new Plan.Instance(
                change.address().toString(),
                change.action(),
                change.prior(),
                origin,
                change.planned(),
                terms.createFirst(),
                change.setup().positions(),
                terms.teardown(),
                change.removals());
        if (change.action() != ChangeAction.FORGET) {
            instances.add(instance);
        }
        if (change.action() != ChangeAction.NONE
                || change.notes().movedFrom() != null
                || change.notes().importId() != null) {
            shown.add(PlanViews.resource(change, terms, context.configuration()));
        }
        addSteps(change, instance, terms);
    }

    Decisions.Planned build(OutputPlan outputs, List<Diagnostic> warnings) {
        RunSnapshot run = context.run();
        boolean evaluates = run.goal() == RunOptions.Goal.CONVERGE;
        Map<String, OutputView> settled = new TreeMap<>();
        outputs.values().forEach((name, value) -> {
            if (!evaluates && !value.isNull() && value.isWhollyKnown()) {
                settled.put(name, Outputs.toView(value));
            }
        });
        List<StateEdit> edits = Stream.concat(context.inventory().edits().stream(), context.draft().imports().stream())
                .toList();
        return new Decisions.Planned(
                new Plan(
                        instances,
                        edits,
                        settled,
                        outputs.kept(),
                        context.configuration().plugins().isSettled() ? context.plugins() : null),
                PlanViews.of(
                        run, context.configuration(), shown, context.draft().drift(), outputs, warnings),
                steps);
    }

    /** In the order in which they will run. */
    private void addSteps(Change change, Plan.Instance instance, DeletionRules.Terms terms) {
        ChangeAction action = change.action();
        if (action.deletes() && !terms.createFirst()) {
            addDeletion(change, instance, terms);
        }
        if (instance.callsProvider()) {
            addCall(instance.address(), Ids.Purpose.CHANGE, action.creates() ? "create" : "update", change.block());
        }
        if (action == ChangeAction.READ && !isReadByPlanner(change)) {
            addCall(instance.address(), Ids.Purpose.READ, "read", change.block());
        }
        if (!action.deletes()) {
            addRemovals(instance.address(), instance);
        }
        addProvisioners(
                instance.address(), Ids.Purpose.PROVISION, change.setup().provisioners());
        if (action.deletes() && terms.createFirst()) {
            addDeletion(change, instance, terms);
        }
    }

    private boolean isReadByPlanner(Change change) {
        return context.configuration()
                .resource(change.resource())
                .filter(block -> block.schema().equals(BuiltInSchemas.TEMPLATE_FILE))
                .isPresent();
    }

    private void addDeletion(Change change, Plan.Instance instance, DeletionRules.Terms terms) {
        addProvisioners(instance.address(), Ids.Purpose.TEARDOWN, terms.shown());
        addRemovals(ids.doomed(instance), instance);
        addCall(ids.doomed(instance), Ids.Purpose.DELETE, "delete", change.block());
    }

    private void addRemovals(String address, Plan.Instance instance) {
        for (int position : instance.services()) {
            steps.add(ServiceRun.step(
                    ids,
                    address,
                    position,
                    requireNonNull(instance.prior()).services().get(position),
                    PlanView.PlannedProvisioner.SERVICE_REMOVAL));
        }
    }

    private void addCall(String address, Ids.Purpose purpose, String kind, @Nullable SourceRange block) {
        String batch = ids.batch(address, purpose);
        steps.add(new NewStep(
                Ids.step(batch, 0),
                batch,
                address,
                kind,
                null,
                block == null ? null : block.file(),
                block == null ? 0 : block.line(),
                false));
    }

    private void addProvisioners(String address, Ids.Purpose purpose, List<PlanView.PlannedProvisioner> provisioners) {
        int position = 0;
        for (PlanView.PlannedProvisioner each : provisioners) {
            if (each.skipped() == null) {
                String batch = ids.batch(address, purpose);
                steps.add(new NewStep(
                        Ids.step(batch, position++),
                        batch,
                        address,
                        each.type() + (each.destroy() ? StepView.AT_DESTROY : ""),
                        each.host(),
                        each.file(),
                        each.line(),
                        false));
            }
        }
    }
}

package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Walk;
import dev.slipway.planner.provisioners.Resumption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Evaluates each resource once its dependencies are planned, and then decides on what is left in the state. */
final class Survey {
    private final Program program;
    private final Context context;
    private final Failures failures;
    private final Problems warnings;
    private final ProvisionerPlans provisioners;
    private final ManagedPlanning managed;

    /** It starts to plan as the agenda is worked. */
    Survey(Context context, Program program, Resumption resumption, Failures failures, Problems warnings) {
        this.context = context;
        this.program = program;
        this.failures = failures;
        this.warnings = warnings;
        this.provisioners = new ProvisionerPlans(context.options(), resumption);
        this.managed = new ManagedPlanning(context, provisioners);
        Agenda agenda = context.agenda();
        List<Inventory.Item> selected = Selection.of(context);
        Leftovers leftovers = new Leftovers(context, failures);
        switch (context.run().goal()) {
            case CONVERGE ->
                agenda.after(
                        List.of(walk()),
                        () -> leftovers.remove(
                                selected.stream().filter(item -> !item.claimed).toList()));
            case DESTROY -> leftovers.remove(selected);
            case REFRESH -> agenda.after(List.of(leftovers.refresh(selected)), this::walk);
        }
    }

    private Milestone walk() {
        DataPlanning data = new DataPlanning(context, failures);
        return new Walk(context.agenda(), context.evaluation(), failures)
                .start(context.targeting().nodes(Set.of()), (resource, done) -> {
                    switch (resource.address().mode()) {
                        case MANAGED -> managed.visit(resource, done);
                        case DATA -> data.visit(resource, done);
                    }
                });
    }

    Decisions conclude() {
        RunSnapshot run = context.run();
        Evaluation applying = program.evaluation(new Phase.Applying(run.plannedAt(), run.plannedAt(), run.seed()));
        PlanBuilder plan = new PlanBuilder(context, new DeletionRules(context, applying, provisioners));
        context.draft().changes().forEach(change -> failures.attempt(() -> plan.add(change)));
        return failures.error()
                .map(Decisions::failure)
                .orElseGet(() -> Decisions.of(plan.build(outputs(), warnings())));
    }

    private PlanBuilder.OutputPlan outputs() {
        RunOptions.Goal goal = context.run().goal();
        Map<String, Value> values = new TreeMap<>(context.evaluation().outputs());
        Set<String> kept = new TreeSet<>();
        Set<ResourceAddress> deleted = context.draft().changes().stream()
                .filter(change -> change.action().deletes())
                .map(Change::resource)
                .collect(Collectors.toSet());
        if (context.targeting().isNarrowed()) {
            kept.addAll(requireNonNull(context.run().state()).outputs().keySet());
        }
        for (Output output : context.configuration().outputs()) {
            Value value = values.get(output.name());
            boolean keep = switch (goal) {
                case CONVERGE ->
                    value == null
                            || (context.targeting().isNarrowed()
                                    && context.targeting().sources(output).stream()
                                            .anyMatch(context.draft()::isIncomplete));
                // An unknown value comes from an object that is gone, unless the targets left the object out.
                case REFRESH ->
                    value == null
                            || (!value.isWhollyKnown() && context.targeting().isNarrowed());
                case DESTROY ->
                    context.targeting().isNarrowed()
                            && context.targeting().sources(output).stream().noneMatch(deleted::contains);
            };
            if (keep) {
                kept.add(output.name());
                values.remove(output.name());
            } else {
                kept.remove(output.name());
            }
        }
        return new PlanBuilder.OutputPlan(values, kept);
    }

    private List<Diagnostic> warnings() {
        warnings.addAll(program.warnings());
        warnings.addAll(failures.warnings());
        warnings.addAll(context.evaluation().warnings());
        if (context.targeting().isNarrowed()) {
            warnings.add(Diagnostic.warning(
                    "Resource targeting is in effect",
                    "The run keeps to its targets and what they need, so the configuration may call for more changes.",
                    null));
        }
        managed.unmatched()
                .forEach(address -> warnings.add(Diagnostic.warning(
                        "Nothing to replace",
                        "-replace names " + address
                                + ", which is not one of the planned instances. A resource with count or for_each needs an instance's key.",
                        null)));
        return warnings.toList();
    }
}

package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Targeting;
import dev.slipway.planner.engine.Walk;
import dev.slipway.planner.provisioners.Resumption;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Plans a run: evaluates each resource once its dependencies are planned, and then settles what is left in the state. */
public final class Planning implements Engine {
    private final Program program;
    private final Context context;
    private final Failures failures = new Failures();
    private final Problems warnings = new Problems();
    private final ProvisionerPlans provisioners;
    private final ManagedPlanning managed;

    public Planning(RunSnapshot run, Program program, Function<String, BundleFiles> bundles) {
        this.program = program;
        Configuration configuration = program.configuration();
        Agenda agenda = new Agenda(run);
        this.context = new Context(
                run,
                configuration,
                program.evaluation(new Phase.Planning(run.plannedAt())),
                new Targeting(configuration, run.settings().options()),
                new Inventory(requireNonNull(run.state()), configuration, warnings),
                new Draft(),
                new Questions(run, agenda, failures),
                agenda);
        this.provisioners = new ProvisionerPlans(context.options(), new Resumption(bundles));
        this.managed = new ManagedPlanning(context, provisioners);

        List<Inventory.Item> selected = Selection.of(context);
        Leftovers leftovers = new Leftovers(context, failures);
        switch (run.goal()) {
            case CONVERGE ->
                agenda.after(
                        List.of(walk()),
                        () -> leftovers.remove(
                                selected.stream().filter(item -> !item.claimed).toList()));
            case DESTROY -> leftovers.remove(selected);
            case REFRESH -> agenda.after(List.of(leftovers.refresh(selected)), this::walk);
        }
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = context.agenda().work(outcomes);
        if (!context.agenda().isExhausted()) {
            return new Decisions(
                    List.of(), List.of(), batches.stream().map(Planning::stepOf).toList(), batches, null, null);
        }
        return failures.error().map(Decisions::failure).orElseGet(this::conclude);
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

    private Decisions conclude() {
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

    private static NewStep stepOf(NewBatch batch) {
        return new NewStep(Ids.step(batch.id(), 0), batch.id(), batch.address(), "plan", null, null, 0, true);
    }
}

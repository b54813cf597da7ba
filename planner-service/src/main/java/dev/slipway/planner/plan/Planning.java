package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Plans a run: evaluates each resource once its dependencies are planned, and has its provider plan the instances. */
public final class Planning implements Engine {
    private static final int INSTANCES_PER_STEP = 500;
    private static final int STEPS_AT_ONCE = 20;

    private final RunSnapshot run;
    private final Program program;
    private final Agenda agenda;
    private final Lane providerCalls;
    private final Walk walk;
    private final Ids ids;
    private final PlanBuilder plan;
    private final Failures failures = new Failures();

    public Planning(RunSnapshot run, Program program) {
        this.run = run;
        this.program = program;
        this.agenda = new Agenda(run);
        this.providerCalls = agenda.lane(STEPS_AT_ONCE);
        this.walk = new Walk(agenda, program.evaluation(), failures);
        this.ids = new Ids(run);
        this.plan = new PlanBuilder(run);
        walk.start(program.configuration(), this::visit);
    }

    /** A destroy follows the state alone, so it works whatever has become of the files. */
    public static Decisions ofDestroy(RunSnapshot run) {
        return Decisions.of(new PlanBuilder(run).build(Map.of(), List.of()));
    }

    @Override
    public Decisions advance(List<BatchOutcome> outcomes) {
        List<NewBatch> batches = agenda.work(outcomes);
        if (!agenda.isExhausted()) {
            return new Decisions(
                    List.of(), List.of(), batches.stream().map(Planning::stepOf).toList(), batches, null, null);
        }
        return failures.error()
                .map(Decisions::failure)
                .orElseGet(() -> Decisions.of(plan.build(walk.outputs(), program.warnings())));
    }

    private void visit(Resource resource, Milestone done) {
        List<Instance> instances = program.evaluation().expand(resource);
        Map<InstanceAddress, InstancePlan> answers = new HashMap<>();
        List<Milestone> answered = new ArrayList<>();
        for (int from = 0; from < instances.size(); from += INSTANCES_PER_STEP) {
            answered.add(ask(
                    resource, instances.subList(from, Math.min(instances.size(), from + INSTANCES_PER_STEP)), answers));
        }
        agenda.after(answered, () -> {
            if (adopt(resource, instances, answers)) {
                done.reach();
            }
        });
    }

    private Milestone ask(Resource resource, List<Instance> instances, Map<InstanceAddress, InstancePlan> answers) {
        PlanResources call = new PlanResources(
                resource.schema().provider(),
                resource.type(),
                true,
                IgnoredChanges.NONE,
                instances.stream().map(this::question).toList());
        NewBatch batch = ids.providerCall(
                instances.getFirst().address().toString(),
                Ids.Purpose.PLAN,
                run.settings().pool(),
                call,
                List.of(),
                new StateEffect.None());
        Milestone answered = agenda.milestone();
        providerCalls.enter(
                batch.id(),
                () -> agenda.send(batch, outcome -> {
                    providerCalls.leave();
                    if (failures.check(batch, outcome)) {
                        Iterator<InstancePlan> plans =
                                requireNonNull(outcome.plans()).iterator();
                        instances.forEach(instance -> answers.put(instance.address(), plans.next()));
                        answered.reach();
                    }
                }));
        return answered;
    }

    private PlanResources.Instance question(Instance instance) {
        Optional<StoredResource> prior = plan.prior(instance.address());
        return new PlanResources.Instance(
                instance.address().toString(),
                prior.map(StoredResource::object).orElse(null),
                null,
                ValueCodec.encode(program.evaluation().arguments(instance)),
                prior.map(StoredResource::tainted).orElse(false));
    }

    /** Puts the provider's answers in the plan, and before the resource's dependants. False after a mistake. */
    private boolean adopt(Resource resource, List<Instance> instances, Map<InstanceAddress, InstancePlan> answers) {
        Evaluation evaluation = program.evaluation();
        Map<InstanceAddress, Value> values = new HashMap<>();
        answers.forEach((address, answer) -> values.put(address, ValueCodec.decode(requireNonNull(answer.planned()))));
        instances.forEach(instance -> evaluation.publish(instance, requireNonNull(values.get(instance.address()))));
        ResourceOrigin origin = new ResourceOrigin(
                resource.schema().provider(),
                "provider[\"" + resource.schema().provider() + "\"]",
                ResourceOrigin.ProviderKind.BUILT_IN,
                run.settings().pool(),
                program.configuration().graph().resourceDependencies(resource).stream()
                        .map(ResourceAddress::toString)
                        .toList(),
                false);
        boolean sound = true;
        for (Instance instance : instances) {
            InstanceAddress address = instance.address();
            sound &= failures.attempt(() -> plan.add(
                    instance,
                    origin,
                    requireNonNull(answers.get(address)),
                    () -> evaluation.previews(instance, requireNonNull(values.get(address)))));
        }
        evaluation.publish(resource, values);
        return sound;
    }

    private static NewStep stepOf(NewBatch batch) {
        return new NewStep(Ids.step(batch.id(), 0), batch.id(), batch.address(), "plan", null, null, 0, true);
    }
}

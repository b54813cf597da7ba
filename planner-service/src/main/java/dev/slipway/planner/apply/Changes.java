package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Outputs;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Creates, updates and provisions instances, evaluating each once what it depends on has been applied. */
final class Changes {
    private final RunSnapshot run;
    private final Program program;
    private final Evaluation evaluation;
    private final Agenda agenda;
    private final Lane providerCalls;
    private final Lane hosts;
    private final Deletions deletions;
    private final Failures failures;
    private final Ids ids;
    private final Walk walk;
    private final Map<ResourceAddress, Map<InstanceAddress, Plan.Instance>> planned = new HashMap<>();

    Changes(
            RunSnapshot run,
            Program program,
            Agenda agenda,
            Lane providerCalls,
            Deletions deletions,
            Failures failures) {
        this.run = run;
        this.program = program;
        this.evaluation = program.evaluation();
        this.agenda = agenda;
        this.providerCalls = providerCalls;
        this.hosts = agenda.lane(run.settings().parallelism());
        this.deletions = deletions;
        this.failures = failures;
        this.ids = new Ids(run);
        this.walk = new Walk(agenda, evaluation, failures);
        for (Plan.Instance instance : requireNonNull(run.plan()).instances()) {
            if (instance.action() != ChangeAction.DELETE) {
                InstanceAddress address = InstanceAddress.parse(instance.address());
                planned.computeIfAbsent(address.resource(), resource -> new HashMap<>())
                        .put(address, instance);
            }
        }
        walk.start(program.configuration(), this::visit);
    }

    Map<String, OutputView> outputs() {
        return walk.outputs().entrySet().stream()
                .filter(output -> !output.getValue().isNull())
                .collect(Collectors.toMap(Map.Entry::getKey, output -> Outputs.toView(output.getValue())));
    }

    Set<String> unreachedOutputs() {
        return program.configuration().outputs().stream()
                .map(Output::name)
                .filter(name -> !walk.outputs().containsKey(name))
                .collect(Collectors.toSet());
    }

    private void visit(Resource resource, Milestone done) {
        Map<InstanceAddress, Plan.Instance> plans = planned.getOrDefault(resource.address(), Map.of());
        List<Instance> instances = evaluation.expand(resource);
        Map<InstanceAddress, Milestone> applied = new HashMap<>();
        instances.forEach(instance -> applied.put(instance.address(), agenda.milestone()));
        if (!applied.keySet().equals(plans.keySet())) {
            throw DiagnosticException.error(
                    "Instances differ from the plan",
                    "With all values known, " + resource.address()
                            + " does not have the instances that were approved. Plan again.",
                    resource.range());
        }
        Milestone clear = agenda.all(
                deletions.around(resource.address(), plans.values().stream().flatMap(Changes::dependencies)));
        Map<InstanceAddress, Value> values = new HashMap<>();
        for (Instance instance : instances) {
            Plan.Instance plan = requireNonNull(plans.get(instance.address()));
            Consumer<Value> finish = value -> {
                values.put(instance.address(), value);
                evaluation.publish(instance, value);
                requireNonNull(applied.get(instance.address())).reach();
            };
            if (plan.action() == ChangeAction.NONE) {
                finish.accept(ValueCodec.decode(requireNonNull(plan.planned())));
            } else {
                List<Milestone> needs = new ArrayList<>(List.of(clear));
                deletions.of(plan).ifPresent(needs::add);
                instance.waitsFor().map(applied::get).ifPresent(needs::add);
                agenda.after(needs, new InstanceChange(instance, plan, finish)::queue);
            }
        }
        agenda.after(applied.values(), () -> {
            evaluation.publish(resource, values);
            done.reach();
        });
    }

    private static Stream<String> dependencies(Plan.Instance plan) {
        return Stream.concat(
                        Stream.ofNullable(plan.origin()),
                        Stream.ofNullable(plan.prior()).map(StoredResource::origin))
                .flatMap(origin -> origin.dependencies().stream());
    }

    /** One instance, from the provider's call to its last provisioner. It keeps its place in a lane throughout. */
    private final class InstanceChange {
        private final Instance instance;
        private final Plan.Instance plan;
        private final Consumer<Value> finish;
        private final boolean provisioned;
        private final Lane lane;

        InstanceChange(Instance instance, Plan.Instance plan, Consumer<Value> finish) {
            this.instance = instance;
            this.plan = plan;
            this.finish = finish;
            this.provisioned = plan.action().creates()
                    && !instance.resource().provisioners().isEmpty();
            this.lane = provisioned ? hosts : providerCalls;
        }

        void queue() {
            lane.enter(ids.batch(plan.address(), Ids.Purpose.CHANGE), () -> send(this::providerCall, this::provision));
        }

        private NewBatch providerCall() {
            ResourceOrigin origin = requireNonNull(plan.origin());
            ApplyResource call = new ApplyResource(
                    origin.provider(),
                    instance.resource().type(),
                    plan.action().creates()
                            ? null
                            : requireNonNull(plan.prior()).object(),
                    ValueCodec.encode(evaluation.arguments(instance)),
                    plan.planned(),
                    IgnoredChanges.NONE);
            return ids.providerCall(
                    plan.address(),
                    Ids.Purpose.CHANGE,
                    origin.pool(),
                    call,
                    evaluation.secrets(instance).all(),
                    plan.action().creates()
                            ? new StateEffect.Create(origin, provisioned, null)
                            : new StateEffect.Update(origin));
        }

        private void provision(StepResult changed) {
            Value self = ValueCodec.decode(requireNonNull(changed.object()).attributes());
            if (provisioned) {
                send(() -> provisioners(self), outcome -> succeed(self));
            } else {
                succeed(self);
            }
        }

        private NewBatch provisioners(Value self) {
            List<Provisioner> provisioners = evaluation.provisioners(instance, self);
            return ProvisionerBatches.of(
                    run,
                    plan.address(),
                    provisioners,
                    evaluation.secrets(instance).all());
        }

        private void succeed(Value self) {
            lane.leave();
            finish.accept(self);
        }

        private void send(Supplier<NewBatch> evaluate, Consumer<StepResult> onSuccess) {
            boolean sent = failures.attempt(() -> {
                NewBatch batch = evaluate.get();
                agenda.send(batch, outcome -> {
                    if (failures.check(batch, outcome)) {
                        onSuccess.accept(outcome);
                    } else {
                        lane.leave();
                    }
                });
            });
            if (!sent) {
                lane.leave();
            }
        }
    }
}

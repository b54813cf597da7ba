package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Outputs;
import dev.slipway.planner.engine.Program;
import dev.slipway.planner.engine.Targeting;
import dev.slipway.planner.engine.Walk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Walks the configuration, and applies each instance once what it depends on has been applied. */
final class Changes {
    private final Program program;
    private final Evaluation evaluation;
    private final Agenda agenda;
    private final Deletions deletions;
    private final Failures failures;
    private final Targeting targeting;
    private final InstanceSteps steps;
    private final Map<ResourceAddress, Map<InstanceAddress, Plan.Instance>> planned = new HashMap<>();

    Changes(
            RunSnapshot run,
            Program program,
            Agenda agenda,
            Dispatcher dispatcher,
            ServiceRemovals removals,
            Deletions deletions,
            Failures failures) {
        this.program = program;
        this.evaluation = program.evaluation(
                new Phase.Applying(run.plannedAt(), requireNonNull(run.applyingSince()), run.seed()));
        this.agenda = agenda;
        this.deletions = deletions;
        this.failures = failures;
        failures.placeIn(program.configuration());
        this.targeting = new Targeting(program.configuration(), run.settings().options());
        this.steps = new InstanceSteps(
                run,
                evaluation,
                dispatcher,
                removals,
                failures,
                program.configuration().lateAddresses());
        Plan plan = requireNonNull(run.plan());
        for (Plan.Instance instance : plan.instances()) {
            if (instance.action() != ChangeAction.DELETE) {
                InstanceAddress address = InstanceAddress.parse(instance.address());
                planned.computeIfAbsent(address.resource(), resource -> new HashMap<>())
                        .put(address, instance);
            }
        }
        new Walk(agenda, evaluation, failures).start(targeting.nodes(plan.keptOutputs()), this::visit);
    }

    Map<String, OutputView> outputs() {
        return evaluation.outputs().entrySet().stream()
                .filter(output -> !output.getValue().isNull())
                .collect(Collectors.toMap(Map.Entry::getKey, output -> Outputs.toView(output.getValue())));
    }

    Set<String> unreachedOutputs() {
        Map<String, Value> reached = evaluation.outputs();
        return program.configuration().outputs().stream()
                .map(Output::name)
                .filter(name -> !reached.containsKey(name))
                .collect(Collectors.toSet());
    }

    List<Diagnostic> warnings() {
        return evaluation.warnings();
    }

    private void visit(Resource resource, Milestone done) {
        Map<InstanceAddress, Plan.Instance> plans = planned.getOrDefault(resource.address(), Map.of());
        List<Instance> instances = evaluation.expand(resource).stream()
                .filter(instance -> plans.containsKey(instance.address())
                        || (!resource.inCheck() && targeting.includes(instance.address())))
                .toList();
        Map<InstanceAddress, Milestone> applied = new HashMap<>();
        instances.forEach(instance -> applied.put(instance.address(), agenda.milestone()));
        if (!applied.keySet().equals(plans.keySet())) {
            throw DiagnosticException.error(
                    "Instances differ from the plan",
                    "With all values known, " + resource.address()
                            + " does not have the instances that were approved. Plan again.",
                    resource.range());
        }
        Milestone clear = deletions.before(resource.address());
        Map<InstanceAddress, Value> values = new HashMap<>();
        for (Instance instance : instances) {
            Plan.Instance plan = requireNonNull(plans.get(instance.address()));
            List<Milestone> needs = new ArrayList<>();
            if (plan.action() != ChangeAction.NONE) {
                needs.add(clear);
            }
            instance.waitsFor().map(applied::get).ifPresent(needs::add);
            deletions.before(plan, needs).ifPresent(needs::add);
            agenda.after(
                    needs,
                    () -> failures.attempt(() -> steps.apply(instance, plan, value -> {
                        values.put(instance.address(), value);
                        evaluation.publish(instance, value);
                        deletions.applied(plan);
                        requireNonNull(applied.get(instance.address())).reach();
                    })));
        }
        agenda.after(applied.values(), () -> {
            evaluation.publish(resource, values);
            deletions.applied(resource.address());
            done.reach();
        });
    }
}

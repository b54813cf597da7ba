package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.Provisioners;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Ignored;
import dev.slipway.planner.provisioners.ProvisionerBatches;
import dev.slipway.planner.provisioners.ProvisionerSteps;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the plan for single instances, from the provider's call to the last provisioner. */
final class InstanceSteps {
    private final RunSnapshot run;
    private final Evaluation evaluation;
    private final Dispatcher dispatcher;
    private final Ids ids;
    private final ProvisionerBatches provisioners;
    private final List<Decisions.Amendment> amendments = new ArrayList<>();

    InstanceSteps(RunSnapshot run, Evaluation evaluation, Dispatcher dispatcher) {
        this.run = run;
        this.evaluation = evaluation;
        this.dispatcher = dispatcher;
        this.ids = new Ids(run);
        this.provisioners = new ProvisionerBatches(run);
    }

    /** Gives {@code done} the instance's value, unless something fails. */
    void apply(Instance instance, Plan.Instance plan, Consumer<Value> done) {
        Consumer<Value> check = value -> {
            evaluation.checkPostconditions(instance, value);
            done.accept(value);
        };
        switch (plan.action()) {
            case NONE -> keep(instance, plan, plan.origin() == null ? done : check);
            case READ -> read(instance, plan, check);
            case RESUME ->
                dispatcher.queue(
                        ids.batch(plan.address(), Ids.Purpose.PROVISION),
                        true,
                        place -> provision(
                                place, instance, plan, ValueCodec.decode(requireNonNull(plan.planned())), check));
            case CREATE, UPDATE, REPLACE ->
                dispatcher.queue(
                        ids.batch(plan.address(), Ids.Purpose.CHANGE),
                        !plan.provisioners().isEmpty(),
                        place -> place.send(
                                providerCall(instance, plan),
                                changed -> provision(
                                        place,
                                        instance,
                                        plan,
                                        ValueCodec.decode(
                                                requireNonNull(changed.object()).attributes()),
                                        check)));
            case DELETE, FORGET -> throw new IllegalArgumentException(plan.address() + " is not in the configuration");
        }
    }

    /** What the state is to remember of the instances that were applied since the last call. */
    List<Decisions.Amendment> takeAmendments() {
        List<Decisions.Amendment> taken = List.copyOf(amendments);
        amendments.clear();
        return taken;
    }

    private void keep(Instance instance, Plan.Instance plan, Consumer<Value> done) {
        Value self = ValueCodec.decode(requireNonNull(plan.planned()));
        if (plan.origin() != null) {
            // A precondition may have been unknown in the plan.
            var unused = evaluation.arguments(instance);
            amend(instance, plan, self);
        }
        done.accept(self);
    }

    private void read(Instance instance, Plan.Instance plan, Consumer<Value> done) {
        Value arguments = evaluation.arguments(instance);
        evaluation.readLocally(instance, arguments).ifPresentOrElse(done, () -> {
            Resource resource = instance.resource();
            NewBatch batch = ids.providerCall(
                    plan.address(),
                    Ids.Purpose.READ,
                    run.settings().pool(),
                    new ReadData(resource.schema().provider(), resource.type(), List.of(ValueCodec.encode(arguments))),
                    evaluation.secrets(instance).all(),
                    new StateEffect.None());
            dispatcher.queue(batch.id(), false, place -> {
                Consumer<StepResult> then = read -> place.finish(() -> done.accept(
                        read.succeeded()
                                ? ValueCodec.decode(
                                        requireNonNull(read.values()).getFirst())
                                : Value.unknown()));
                if (resource.inCheck()) {
                    place.sendExcused(resource, batch, then);
                } else {
                    place.send(batch, then);
                }
            });
        });
    }

    private NewBatch providerCall(Instance instance, Plan.Instance plan) {
        ResourceOrigin origin = requireNonNull(plan.origin());
        boolean creates = plan.action().creates();
        ApplyResource call = new ApplyResource(
                origin.provider(),
                instance.resource().type(),
                creates ? null : requireNonNull(plan.prior()).object(),
                ValueCodec.encode(evaluation.arguments(instance)),
                plan.planned(),
                Ignored.of(instance.resource()));
        StateEffect effect = creates
                ? new StateEffect.Create(
                        origin, !plan.provisioners().isEmpty(), plan.createFirst() ? ids.deposed(plan.address()) : null)
                : new StateEffect.Update(origin);
        return ids.providerCall(
                plan.address(),
                Ids.Purpose.CHANGE,
                origin.pool(),
                call,
                evaluation.secrets(instance).all(),
                effect);
    }

    private void provision(
            Dispatcher.Place place, Instance instance, Plan.Instance plan, Value self, Consumer<Value> done) {
        amend(instance, plan, self);
        if (plan.provisioners().isEmpty()) {
            place.finish(() -> done.accept(self));
            return;
        }
        Provisioners all = ProvisionerSteps.of(
                run.settings().bundle(), evaluation.provisioners(instance, self), evaluation.secrets(instance));
        place.send(
                provisioners.of(
                        plan.address(), Ids.Purpose.PROVISION, run.settings().pool(), all, plan.provisioners()),
                ran -> place.finish(() -> done.accept(self)));
    }

    private void amend(Instance instance, Plan.Instance plan, Value self) {
        ResourceOrigin origin = requireNonNull(plan.origin());
        StoredResource prior = plan.action().creates() ? null : plan.prior();
        Provisioners teardown = instance.resource().destroyProvisioners().isEmpty() ? null : teardown(instance, self);
        if (prior == null
                ? teardown != null
                : !prior.origin().equals(origin) || !Objects.equals(prior.teardown(), teardown)) {
            amendments.add(new Decisions.Amendment(plan.address(), origin, teardown));
        }
    }

    /** A mistake that only shows now is no reason to fail the creation. The plan that deletes the instance reports it. */
    private @Nullable Provisioners teardown(Instance instance, Value self) {
        try {
            return ProvisionerSteps.of(
                    run.settings().bundle(),
                    evaluation.destroyProvisioners(instance, self),
                    evaluation.secrets(instance));
        } catch (DiagnosticException e) {
            return null;
        }
    }
}

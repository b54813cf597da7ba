package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Instance;
import dev.slipway.configuration.graph.LateAddresses;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.InstalledService;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.PluginChoices;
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
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Ignored;
import dev.slipway.planner.provisioners.ProvisionerBatches;
import dev.slipway.planner.provisioners.ProvisionerSteps;
import dev.slipway.planner.rollout.Roster;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out the plan for single instances, from the provider's call to the last provisioner. */
final class InstanceSteps {
    private final RunSnapshot run;
    private final Evaluation evaluation;
    private final Dispatcher dispatcher;
    private final Ids ids;
    private final ProvisionerBatches provisioners;
    private final ServiceRemovals removals;
    private final Failures failures;
    private final LateAddresses lateAddresses;

    InstanceSteps(
            RunSnapshot run,
            Evaluation evaluation,
            Dispatcher dispatcher,
            ServiceRemovals removals,
            Failures failures,
            LateAddresses lateAddresses) {
        this.lateAddresses = lateAddresses;
        this.removals = removals;
        this.failures = failures;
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
            case CREATE, UPDATE, REPLACE, RESUME -> change(instance, plan, check);
            case DELETE, FORGET -> throw new IllegalArgumentException(plan.address() + " is not in the configuration");
        }
    }

    private void keep(Instance instance, Plan.Instance plan, Consumer<Value> done) {
        Value self = ValueCodec.decode(requireNonNull(plan.planned()));
        if (plan.origin() != null) {
            // A precondition may have been unknown in the plan.
            var unused = evaluation.arguments(instance);
            remember(instance, plan, self, new InstanceProvisioners(instance, plan, self).services(true));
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
                    new ReadData(
                            resource.schema().provider(),
                            resource.type(),
                            List.of(ValueCodec.encode(arguments)),
                            providerArguments(instance),
                            resource.byPlugin()
                                    ? plugins()
                                            .plugin(resource.providerSource())
                                            .orElseThrow()
                                    : null),
                    evaluation.secrets(instance).all(),
                    new StateEffect.None());
            dispatcher.queue(batch.id(), false, place -> {
                Consumer<StepResult> then = read -> place.finish(() -> done.accept(
                        read.succeeded()
                                ? ValueCodec.decode(
                                        requireNonNull(read.values()).getFirst())
                                : Value.unknown()));
                place.send(batch, failure -> failures.excuse(resource, failure), then);
            });
        });
    }

    /** The plan's lacks the provider block, which may have been unknown. */
    private ResourceOrigin origin(Instance instance, Plan.Instance plan) {
        return requireNonNull(plan.origin()).withProviderArguments(providerArguments(instance));
    }

    private @Nullable String providerArguments(Instance instance) {
        return evaluation
                .providerArguments(instance.resource().providerKey())
                .map(ValueCodec::encode)
                .orElse(null);
    }

    private PluginChoices plugins() {
        return requireNonNull(run.plan()).chosenPlugins();
    }

    private NewBatch providerCall(Instance instance, Plan.Instance plan) {
        ResourceOrigin origin = origin(instance, plan);
        boolean creates = plan.action().creates();
        ApplyResource call = new ApplyResource(
                origin.provider(),
                instance.resource().type(),
                creates ? null : requireNonNull(plan.prior()).object(),
                ValueCodec.encode(evaluation.arguments(instance)),
                plan.planned(),
                Ignored.of(instance.resource()),
                origin.providerArguments(),
                plugins().pluginFor(origin),
                plan.address());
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

    private void change(Instance instance, Plan.Instance plan, Consumer<Value> done) {
        boolean removes = !plan.action().creates() && !plan.services().isEmpty();
        String first = plan.callsProvider()
                ? ids.batch(plan.address(), Ids.Purpose.CHANGE)
                : removals.firstBatch(plan.address(), plan)
                        .orElseGet(() -> ids.batch(plan.address(), Ids.Purpose.PROVISION));
        dispatcher.queue(
                Roster.change(plan),
                true,
                first,
                removes || !plan.provisioners().isEmpty(),
                place -> {
                    Consumer<String> goOn = attributes -> {
                        Runnable provision =
                                () -> provision(place, instance, plan, ValueCodec.decode(attributes), done);
                        if (removes) {
                            removals.remove(place, plan.address(), plan, provision);
                        } else {
                            provision.run();
                        }
                    };
                    if (plan.callsProvider()) {
                        place.send(
                                providerCall(instance, plan),
                                changed -> goOn.accept(
                                        requireNonNull(changed.object()).attributes()));
                    } else {
                        goOn.accept(requireNonNull(plan.planned()));
                    }
                });
    }

    private void provision(
            Dispatcher.Place place, Instance instance, Plan.Instance plan, Value self, Consumer<Value> done) {
        InstanceProvisioners own = new InstanceProvisioners(instance, plan, self);
        Runnable finish = () -> place.finish(() -> {
            remember(instance, plan, self, own.services(true));
            done.accept(self);
        });
        if (plan.provisioners().isEmpty()) {
            finish.run();
        } else {
            remember(instance, plan, self, own.services(false));
            place.send(
                    provisioners.of(
                            plan.address(),
                            Ids.Purpose.PROVISION,
                            run.settings().pool(),
                            own.steps,
                            plan.provisioners(),
                            lateAddresses.advice(instance.resource()).orElse(null)),
                    ran -> finish.run());
        }
    }

    private void remember(Instance instance, Plan.Instance plan, Value self, List<InstalledService> services) {
        Decisions.Amendment amendment = new Decisions.Amendment(
                plan.address(),
                origin(instance, plan),
                instance.resource().destroyProvisioners().isEmpty() ? null : teardown(instance, self),
                services);
        StoredResource prior = plan.action().creates() ? null : plan.prior();
        boolean servicesChange = plan.action() != ChangeAction.NONE && !services.isEmpty();
        if (servicesChange
                || (prior == null
                        ? amendment.teardown() != null
                        : !amendment.applyTo(prior).equals(prior))) {
            dispatcher.amend(amendment);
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

    /** An instance's create-time provisioners, which are evaluated only if some are to run or are services. */
    private final class InstanceProvisioners {
        private final Plan.Instance plan;
        private final List<Provisioner> evaluated;
        private final Provisioners steps;

        InstanceProvisioners(Instance instance, Plan.Instance plan, Value self) {
            this.plan = plan;
            boolean needed =
                    !plan.provisioners().isEmpty() || instance.resource().hasServices();
            this.evaluated = needed ? evaluation.provisioners(instance, self) : List.of();
            this.steps = needed
                    ? ProvisionerSteps.of(run.settings().bundle(), evaluated, evaluation.secrets(instance), owner())
                    : new Provisioners("", List.of(), List.of());
        }

        /** Unless the provisioners {@code ran}, those of the services that are among them are in doubt. */
        List<InstalledService> services(boolean ran) {
            List<InstalledService> services = new ArrayList<>();
            for (int position = 0; position < evaluated.size(); position++) {
                String identity = evaluated.get(position).service();
                if (identity != null) {
                    services.add(new InstalledService(
                            identity,
                            steps.steps().get(position),
                            steps.secrets(),
                            ran || !plan.provisioners().contains(position)));
                }
            }
            return services;
        }

        /** It stays with an object that moves, and differs from that of the object which it replaces. */
        private String owner() {
            StoredResource prior = plan.action().creates() ? null : plan.prior();
            return prior == null || prior.services().isEmpty()
                    ? Digests.id(run.id(), plan.address())
                    : prior.services().getFirst().work().owner();
        }
    }
}

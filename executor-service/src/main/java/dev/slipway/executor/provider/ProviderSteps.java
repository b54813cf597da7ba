package dev.slipway.executor.provider;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.provider.Provider.Instance;
import dev.slipway.executor.provider.Provider.Planned;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Carries out the steps that call a provider. */
public final class ProviderSteps {
    private final Map<String, Provider> providers;

    /** {@code providers} are by source address. */
    public ProviderSteps(Map<String, Provider> providers) {
        this.providers = providers;
    }

    public StepResult plan(PlanResources work, StepContext context) throws InterruptedException {
        if (context.cancellation().isDone()) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        return bounded(context, StepStatus.FAILED, () -> {
            Provider provider = provider(work.provider(), work.type());
            return StepResult.planned(work.instances().stream()
                    .map(instance -> planInstance(provider, work.type(), instance))
                    .toList());
        });
    }

    /** Cancelling does not stop a call that may have begun: what it makes must reach the state. */
    public StepResult apply(ApplyResource work, StepContext context, boolean mayHaveBegun) throws InterruptedException {
        if (context.cancellation().isDone() && !mayHaveBegun) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        return bounded(context, StepStatus.INTERRUPTED, () -> {
            Provider provider = provider(work.provider(), work.type());
            Instance prior = work.prior() == null ? null : upgrade(provider, work.type(), work.prior());
            Value planned =
                    work.configuration() == null ? null : planAgain(provider, work, prior, work.configuration());
            return StepResult.applied(provider.apply(work.type(), prior, planned, context.stepId())
                    .map(instance -> encode(provider, work.type(), instance))
                    .orElse(null));
        });
    }

    private static InstancePlan planInstance(Provider provider, String type, PlanResources.Instance instance) {
        Value configuration = ValueCodec.decode(requireNonNull(instance.configuration()));
        provider.validate(type, configuration);
        Instance current = Optional.ofNullable(instance.prior())
                .flatMap(prior -> provider.read(type, upgrade(provider, type, prior)))
                .orElse(null);
        Planned inPlace = provider.plan(type, current, configuration);
        boolean replaced = current != null
                && (instance.replace() || !inPlace.requiresReplace().isEmpty());
        Planned planned = replaced ? provider.plan(type, null, configuration) : inPlace;
        return new InstancePlan(
                current == null ? null : encode(provider, type, current),
                ValueCodec.encode(planned.attributes()),
                inPlace.requiresReplace());
    }

    /** Plans with the values that were unknown before, and holds the result against the plan that was approved. */
    private static Value planAgain(Provider provider, ApplyResource work, @Nullable Instance prior, String encoded) {
        Value configuration = ValueCodec.decode(encoded);
        provider.validate(work.type(), configuration);
        Planned planned = provider.plan(work.type(), prior, configuration);
        Set<String> contradicted = new TreeSet<>(planned.requiresReplace());
        contradicted.addAll(
                Contradictions.between(ValueCodec.decode(requireNonNull(work.approved())), planned.attributes()));
        if (!contradicted.isEmpty()) {
            throw new ProviderException(
                    "plan_contradicted",
                    "With all values known, the change to " + String.join(", ", contradicted)
                            + " is not the one in the approved plan, so it was not made. Plan again.");
        }
        return planned.attributes();
    }

    private Provider provider(String source, String type) {
        Provider provider = providers.get(source);
        if (provider == null || !provider.schema().containsKey(type)) {
            throw new ProviderException(
                    "unknown_provider", "This executor has no provider " + source + " with the type " + type + ".");
        }
        return provider.configure(Value.object(Map.of()));
    }

    private static Instance upgrade(Provider provider, String type, ResourceObject stored) {
        Instance instance = new Instance(ValueCodec.decode(stored.attributes()), stored.privateData());
        return provider.upgradeState(type, stored.schemaVersion(), instance);
    }

    private static ResourceObject encode(Provider provider, String type, Instance instance) {
        int version = requireNonNull(provider.schema().get(type)).version();
        return new ResourceObject(ValueCodec.encode(instance.attributes()), version, instance.privateData());
    }

    /** Runs a call on a thread of its own, so that the deadline holds whatever the provider does. */
    private static StepResult bounded(StepContext context, StepStatus late, Callable<StepResult> call)
            throws InterruptedException {
        FutureTask<StepResult> task = new FutureTask<>(call);
        Thread.ofVirtual().start(task);
        try {
            return task.get(Duration.between(Instant.now(), context.deadline()).toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return StepResult.of(
                    late,
                    "timeout",
                    "The provider did not answer within " + context.timeout().toSeconds() + " s.");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ProviderException failure) {
                return StepResult.of(StepStatus.FAILED, failure.code(), String.valueOf(failure.getMessage()));
            }
            throw new IllegalStateException("A provider broke", e);
        } finally {
            task.cancel(true);
        }
    }
}

package dev.slipway.executor.provider;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Carries out the steps that call a provider. */
public final class ProviderSteps {
    private final Map<String, Provider.Factory> providers;

    /** {@code providers} are by source address. */
    public ProviderSteps(Map<String, Provider.Factory> providers) {
        this.providers = providers;
    }

    public StepResult plan(PlanResources work, StepContext context) throws InterruptedException {
        return readOnly(context, () -> {
            InstanceCalls calls = new InstanceCalls(provider(work.provider(), context), work.type(), work.ignored());
            return StepResult.planned(work.instances().stream()
                    .map(instance -> planInstance(calls, instance, work.refresh()))
                    .toList());
        });
    }

    public StepResult read(ReadData work, StepContext context) throws InterruptedException {
        return readOnly(context, () -> {
            Provider provider = provider(work.provider(), context);
            return StepResult.read(work.configurations().stream()
                    .map(ValueCodec::decode)
                    .map(configuration -> provider.readDataSource(work.type(), configuration))
                    .map(ValueCodec::encode)
                    .toList());
        });
    }

    /** Cancelling does not stop a call that may have begun: what it makes must reach the state. */
    public StepResult apply(ApplyResource work, StepContext context, boolean mayHaveBegun) throws InterruptedException {
        if (context.cancellation().isDone() && !mayHaveBegun) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        return bounded(context, StepStatus.INTERRUPTED, () -> {
            InstanceCalls calls = new InstanceCalls(provider(work.provider(), context), work.type(), work.ignored());
            return StepResult.applied(calls.apply(work, context.stepId()).orElse(null));
        });
    }

    /** One step plans many instances, so its failure has to say which. */
    private static InstancePlan planInstance(InstanceCalls calls, PlanResources.Instance instance, boolean refresh) {
        try {
            return calls.plan(instance, refresh);
        } catch (ProviderException e) {
            throw new ProviderException(e.code(), instance.address() + ": " + e.getMessage());
        }
    }

    private Provider provider(String source, StepContext context) throws InterruptedException {
        Provider.Factory factory = providers.get(source);
        if (factory == null) {
            throw new ProviderException("unknown_provider", "This executor has no provider " + source + ".");
        }
        try {
            return factory.open(context).configure(Value.object(Map.of()));
        } catch (FailureException e) {
            throw new ProviderException(e.code(), e.getMessage());
        }
    }

    private static StepResult readOnly(StepContext context, Callable<StepResult> call) throws InterruptedException {
        return context.cancellation().isDone()
                ? StepResult.of(StepStatus.CANCELLED)
                : bounded(context, StepStatus.FAILED, call);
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

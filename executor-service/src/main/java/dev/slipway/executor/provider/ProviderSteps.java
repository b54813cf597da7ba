package dev.slipway.executor.provider;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Carries out the steps that call a provider. */
public final class ProviderSteps {
    /** A plugin's host keeps to the deadline itself, and needs a moment to say what the plugin last printed. */
    private static final Duration PLUGIN_SLACK = Duration.ofSeconds(10);

    private final Map<String, Provider.Factory> providers;
    private final PluginHost plugins;

    /** {@code providers} are the built-in ones, by source address. */
    public ProviderSteps(Map<String, Provider.Factory> providers, PluginHost plugins) {
        this.providers = providers;
        this.plugins = plugins;
    }

    public StepResult plan(PlanResources work, StepContext context) throws InterruptedException {
        return readOnly(context, work.plugin(), () -> {
            try (Provider provider = provider(work, context)) {
                return StepResult.planned(
                                each(provider, work.instances(), instance -> planInstance(provider, work, instance)))
                        .withWarnings(provider.warnings());
            }
        });
    }

    public StepResult read(ReadData work, StepContext context) throws InterruptedException {
        return readOnly(context, work.plugin(), () -> {
            try (Provider provider = provider(work, context)) {
                return StepResult.read(each(
                                provider,
                                work.configurations(),
                                configuration -> ValueCodec.encode(
                                        provider.readDataSource(work.type(), ValueCodec.decode(configuration)))))
                        .withWarnings(provider.warnings());
            }
        });
    }

    public StepResult answer(PluginWork question, StepContext context) throws InterruptedException {
        return readOnly(context, question.plugin(), () -> {
            try {
                return plugins.answer(question, context);
            } catch (FailureException e) {
                throw new ProviderException(e.code(), e.getMessage());
            }
        });
    }

    /** A call that may have begun is made even after a cancellation: what it has made must reach the state. */
    public StepResult apply(ApplyResource work, StepContext context, boolean mayHaveBegun) throws InterruptedException {
        if (LostCreate.isAtRisk(work) && context.startedBefore()) {
            return LostCreate.takenOver(work);
        }
        if (context.cancellation().isDone() && !mayHaveBegun) {
            return StepResult.of(StepStatus.CANCELLED);
        }
        return LostCreate.advised(work, bounded(context, work.plugin(), StepStatus.INTERRUPTED, () -> {
            try (Provider provider = provider(work, context)) {
                InstanceCalls calls = new InstanceCalls(provider, work.type(), work.ignored());
                try {
                    return StepResult.applied(
                                    calls.apply(work, context.stepId()).orElse(null))
                            .withWarnings(provider.warnings());
                } catch (ProviderException e) {
                    return resultOf(e, e.status())
                            .withObject(e.left().map(calls::encode).orElse(null))
                            .withWarnings(provider.warnings());
                }
            }
        }));
    }

    /** Gives the answers in order, or throws the failure of the first subject that has one. */
    private static <S, A> List<A> each(Provider provider, List<S> subjects, Function<S, A> question)
            throws InterruptedException {
        if (!provider.isRemote()) {
            return subjects.stream().map(question).toList();
        }
        ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
        try {
            List<Future<A>> asked = subjects.stream()
                    .map(subject -> threads.submit(() -> question.apply(subject)))
                    .toList();
            List<A> answers = new ArrayList<>();
            for (Future<A> answer : asked) {
                answers.add(answer.get());
            }
            return answers;
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : new IllegalStateException(e);
        } finally {
            threads.shutdownNow();
        }
    }

    /** One step plans many instances, so its failure has to say which. */
    private static InstancePlan planInstance(Provider provider, PlanResources work, PlanResources.Instance instance) {
        InstanceCalls calls = new InstanceCalls(provider.about(instance.address()), work.type(), work.ignored());
        try {
            return calls.plan(instance, work.refresh());
        } catch (ProviderException e) {
            throw e.status() == StepStatus.CANCELLED
                    ? e
                    : new ProviderException(e.code(), instance.address() + ": " + e.getMessage())
                            .explainedBy(e.problems());
        }
    }

    private Provider provider(ProviderWork work, StepContext context) throws InterruptedException {
        Plugin plugin = work.plugin();
        Provider.Factory factory =
                plugin == null ? providers.get(work.provider()) : step -> plugins.open(plugin, work, step);
        if (factory == null) {
            throw new ProviderException("unknown_provider", "This executor has no provider " + work.provider() + ".");
        }
        String arguments = work.providerArguments();
        try {
            return factory.open(context)
                    .configure(arguments == null ? Value.object(Map.of()) : ValueCodec.decode(arguments));
        } catch (FailureException e) {
            throw new ProviderException(e.code(), e.getMessage());
        }
    }

    private static StepResult resultOf(ProviderException failure, StepStatus status) {
        return failure.status() == StepStatus.CANCELLED
                ? StepResult.of(StepStatus.CANCELLED)
                : StepResult.of(status)
                        .withError(new ApiError(failure.getMessage(), failure.code(), failure.problems()));
    }

    private static StepResult readOnly(StepContext context, @Nullable Plugin plugin, Callable<StepResult> call)
            throws InterruptedException {
        return context.cancellation().isDone()
                ? StepResult.of(StepStatus.CANCELLED)
                : bounded(context, plugin, StepStatus.FAILED, call);
    }

    /** Runs a call on a thread of its own, so that the deadline holds whatever the provider does. */
    private static StepResult bounded(
            StepContext context, @Nullable Plugin plugin, StepStatus late, Callable<StepResult> call)
            throws InterruptedException {
        Instant deadline =
                plugin == null ? context.deadline() : context.deadline().plus(PLUGIN_SLACK);
        FutureTask<StepResult> task = new FutureTask<>(call);
        Thread.ofVirtual().start(task);
        try {
            return task.get(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException e) {
            return StepResult.of(
                    late,
                    "timeout",
                    "The provider did not answer within " + context.timeout().toSeconds() + " s.");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof ProviderException failure) {
                return resultOf(failure, StepStatus.FAILED);
            }
            throw new IllegalStateException("A provider broke", e);
        } finally {
            task.cancel(true);
        }
    }
}

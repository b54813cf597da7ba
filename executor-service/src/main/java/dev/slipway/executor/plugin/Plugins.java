package dev.slipway.executor.plugin;

import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginWork;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.FailureException;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.plugin.process.Launch;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.plugin.protocol.Calls;
import dev.slipway.executor.plugin.supply.Release;
import dev.slipway.executor.plugin.supply.Supply;
import dev.slipway.executor.plugin.supply.SupplyPolicy;
import dev.slipway.executor.provider.PluginHost;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.executor.workplace.Surroundings;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Finds the plugins that steps name, and runs them. It costs nothing until a step names one. */
public final class Plugins implements PluginHost, AutoCloseable {
    private final Supply supply;
    private final Map<String, String> passedOn;
    private final Pool pool;

    /** {@code passedOn} are the variables of a plugin whose run is not in its caller's directory. */
    public Plugins(Supply supply, Map<String, String> passedOn, Patience patience) {
        this.supply = supply;
        this.passedOn = passedOn;
        this.pool = new Pool(patience);
    }

    public static Plugins of(PluginSettings settings, Map<String, String> passedOn) {
        SupplyPolicy policy = new SupplyPolicy(
                settings.dir().orElse(""),
                settings.allow().orElse(List.of()),
                settings.download(),
                settings.cache(),
                SupplyPolicy.registriesIn(settings.registries().orElse(List.of())));
        return new Plugins(new Supply(policy), passedOn, Patience.USUAL);
    }

    @Override
    public Provider open(Plugin plugin, ProviderWork work, StepContext context)
            throws FailureException, InterruptedException {
        IgnoredChanges ignored = switch (work) {
            case PlanResources plan -> plan.ignored();
            case ApplyResource apply -> apply.ignored();
            case ReadData read -> IgnoredChanges.NONE;
        };
        return new PluginProvider(
                converse(find(plugin, context), work.local(), context),
                new PluginProvider.Subject(work.provider(), work.type(), ignored, null));
    }

    @Override
    public StepResult answer(PluginWork question, StepContext context) throws FailureException, InterruptedException {
        Release release = find(question.plugin(), context);
        try (Conversation plugin = converse(release, false, context)) {
            return switch (question) {
                case DescribePlugin describe -> {
                    StepResult described = StepResult.described(plugin.catalog()
                            .describe(release.version().toString(), describe.resources(), describe.dataSources()));
                    plugin.retire();
                    yield described;
                }
                case CallFunctions functions ->
                    StepResult.answered(functions.calls().stream()
                            .map(call -> call(plugin, call))
                            .toList());
            };
        }
    }

    @Override
    public void close() {
        pool.close();
    }

    private static CallFunctions.Answer call(Conversation plugin, CallFunctions.Call call) {
        List<Value> arguments =
                call.arguments().stream().map(ValueCodec::decode).toList();
        Calls.Returned returned = plugin.catalog()
                .function(call.name())
                .map(function -> plugin.ask(Calls.function(call.name(), function, arguments), null))
                .orElseGet(() ->
                        new Calls.Returned(null, "The plugin " + plugin.title() + " has no such function.", null));
        return new CallFunctions.Answer(
                call.key(),
                returned.value() == null ? null : ValueCodec.encode(returned.value()),
                returned.error(),
                returned.argument());
    }

    private Conversation converse(Release release, boolean local, StepContext context)
            throws FailureException, InterruptedException {
        Surroundings surroundings = context.surroundings();
        Path directory = local
                ? context.workplace().directory()
                : surroundings.callers() && Files.isDirectory(surroundings.directory())
                        ? surroundings.directory()
                        : null;
        Launch launch = new Launch(
                release.title(),
                release.source().type(),
                release.program(),
                release.identity(),
                surroundings.callers() ? surroundings.environment() : passedOn,
                directory);
        return new Conversation(pool, new SharedPlugin.Key(context.run(), launch, null), context);
    }

    /** A download is made on a thread of its own, so that a cancellation ends it. */
    private Release find(Plugin plugin, StepContext context) throws FailureException, InterruptedException {
        Surroundings surroundings = context.surroundings();
        CompletableFuture<Release> found = new CompletableFuture<>();
        Thread search = Thread.startVirtualThread(() -> {
            try {
                found.complete(supply.find(plugin, surroundings, context::notice));
            } catch (FailureException | InterruptedException | RuntimeException | Error e) {
                found.completeExceptionally(e);
            }
        });
        try {
            new Watch(context.cancellation(), context.deadline()).await(found, Instant.MAX);
        } catch (StoppedException e) {
            throw switch (e.reason()) {
                case CANCEL -> ProviderException.cancelled();
                case TIMEOUT ->
                    new ProviderException(
                            ProviderException.TIMEOUT,
                            "The plugin " + plugin.source() + " was not downloaded within "
                                    + Durations.text(context.timeout()) + ".");
            };
        } finally {
            search.interrupt();
        }
        if (found.state() == Future.State.SUCCESS) {
            return found.resultNow();
        }
        switch (found.exceptionNow()) {
            case FailureException e -> throw e;
            case RuntimeException e -> throw e;
            case Throwable e -> throw new IllegalStateException("The search for a plugin broke", e);
        }
    }
}

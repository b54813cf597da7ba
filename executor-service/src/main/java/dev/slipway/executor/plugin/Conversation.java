package dev.slipway.executor.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.protobuf.ByteString;
import dev.slipway.configuration.evaluation.Secrets;
import dev.slipway.contracts.api.Problem;
import dev.slipway.executor.control.Durations;
import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import dev.slipway.executor.plugin.process.PluginProcess;
import dev.slipway.executor.plugin.protocol.Call;
import dev.slipway.executor.plugin.protocol.Catalog;
import dev.slipway.executor.plugin.protocol.Diagnostics;
import dev.slipway.executor.plugin.protocol.Message;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.step.StepContext;
import dev.slipway.hcl.value.Value;
import io.grpc.Status;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One step's calls to a plugin, which is started for the first of them. It holds them to the step's deadline and
 * cancellation, and collects the warnings. Safe for many threads.
 */
final class Conversation implements AutoCloseable {
    static final String REFUSED = "plugin_error";

    private static final long TURN_MILLIS = 200;

    private final Pool pool;
    private final SharedPlugin.Key key;
    private final StepContext context;
    private final Set<Problem> warnings = new LinkedHashSet<>();
    private @Nullable SharedPlugin entered;
    private boolean closed;

    Conversation(Pool pool, SharedPlugin.Key key, StepContext context) {
        this.pool = pool;
        this.key = key;
        this.context = context;
    }

    Conversation configuredWith(Value configuration) {
        return new Conversation(pool, new SharedPlugin.Key(key.run(), key.launch(), configuration), context);
    }

    String title() {
        return key.launch().title();
    }

    /** It needs no process if this build has been asked before. */
    Catalog catalog() {
        return pool.catalogs.find(key.launch()).orElseGet(() -> ready().catalog());
    }

    synchronized List<Problem> warnings() {
        return List.copyOf(warnings);
    }

    /** Keeps the sensitive parts of what the plugin has made out of the messages that follow. */
    void hide(Value value) {
        if (value.containsSensitive()) {
            shared().process.hide(Secrets.in(value));
        }
    }

    /** Makes a call that changes nothing, and throws if the plugin reports an error. */
    <T> T ask(Call<T> call, @Nullable String address) {
        SharedPlugin.Ready ready = ready();
        SharedPlugin shared = shared();
        CompletableFuture<ByteString> answer = null;
        try {
            Watch watch = watch();
            while (!shared.questions.tryAcquire(TURN_MILLIS, MILLISECONDS)) {
                watch.check();
            }
            try {
                answer = ready.link().call(call.rpc(), call.request());
                watch.await(answer, Instant.MAX);
            } finally {
                shared.questions.release();
            }
            Call.Reply<T> reply = read(call, answer);
            check(reply.problems(), address, false);
            return reply.value();
        } catch (StoppedException e) {
            throw stopped(e);
        } catch (InterruptedException e) {
            throw letGo();
        } finally {
            if (answer != null) {
                answer.cancel(false);
            }
        }
    }

    /**
     * Makes a call that changes something, and leaves its problems to {@link #check}. A cancellation is passed on, and
     * the plugin's answer is still awaited.
     *
     * @param creates the call is sent only when every later claim of the step will know that it may have been, and a
     *     failure after that is {@linkplain ProviderException#uncertain uncertain}. What became of any other change,
     *     the next refresh shows.
     */
    <T> Call.Reply<T> change(Call<T> call, boolean creates) {
        SharedPlugin.Ready ready = ready();
        try {
            watch().await(creates ? context.whenStored() : CompletableFuture.completedFuture(null), Instant.MAX);
            if (!shared().process.isAlive()) {
                throw broken("it has ended");
            }
        } catch (StoppedException e) {
            throw stopped(e);
        } catch (InterruptedException e) {
            throw letGo();
        }
        CompletableFuture<ByteString> answer = ready.link().call(call.rpc(), call.request());
        try {
            awaitChange(answer, ready);
            return read(call, answer);
        } catch (ProviderException e) {
            throw creates ? ProviderException.uncertain(e.code(), e.getMessage()) : e;
        } catch (InterruptedException e) {
            throw letGo();
        } finally {
            answer.cancel(false);
        }
    }

    boolean isCancelled() {
        return context.cancellation().isDone();
    }

    /** Keeps the warnings, and throws the errors. */
    void check(List<Problem> problems, @Nullable String address, boolean ofProvider) {
        if (problems.isEmpty()) {
            return;
        }
        PluginProcess process = shared().process;
        List<Problem> placed = problems.stream()
                .map(problem -> problem.about(new Problem.Subject(
                                address,
                                ofProvider,
                                requireNonNull(problem.subject()).path()))
                        .withTexts(process::mask))
                .toList();
        synchronized (this) {
            placed.stream().filter(problem -> !Diagnostics.isError(problem)).forEach(warnings::add);
        }
        List<Problem> errors = placed.stream().filter(Diagnostics::isError).toList();
        if (!errors.isEmpty()) {
            String summaries = errors.stream().map(Problem::summary).distinct().collect(Collectors.joining("; "));
            throw new ProviderException(REFUSED, summaries).explainedBy(errors);
        }
    }

    /** For an answer that the protocol does not allow. {@code what} goes on from the plugin's name. */
    ProviderException misbehaved(String what) {
        return new ProviderException(REFUSED, "The plugin " + title() + " " + what + ". This is a bug in the plugin.");
    }

    @Override
    public synchronized void close() {
        if (entered != null && !closed) {
            pool.leave(entered);
        }
        closed = true;
    }

    /** Ends the process with this step, since no other is likely to want it. */
    synchronized void retire() {
        if (entered != null) {
            pool.retire(entered);
        }
    }

    private synchronized SharedPlugin shared() {
        if (closed) {
            throw new CancellationException();
        }
        if (entered == null) {
            entered = pool.enter(key);
            entered.process.hide(context.secrets());
        }
        return entered;
    }

    private SharedPlugin.Ready ready() {
        CompletableFuture<SharedPlugin.Ready> prepared = shared().ready;
        try {
            if (!prepared.isDone()) {
                watch().await(prepared, Instant.MAX);
            }
            if (prepared.state() != Future.State.SUCCESS) {
                throw broken(prepared.exceptionNow());
            }
        } catch (StoppedException e) {
            throw stopped(e);
        } catch (InterruptedException e) {
            throw letGo();
        }
        SharedPlugin.Ready ready = prepared.resultNow();
        if (ready.problems().stream().anyMatch(Diagnostics::isError)) {
            // A login that failed may work for a later step.
            retire();
        }
        check(ready.problems(), null, true);
        return ready;
    }

    private void awaitChange(CompletableFuture<ByteString> answer, SharedPlugin.Ready ready)
            throws InterruptedException {
        try {
            watch().await(answer, Instant.MAX);
        } catch (StoppedException stop) {
            if (answer.isDone()) {
                return;
            }
            if (stop.reason() == StoppedException.Reason.TIMEOUT) {
                throw stopped(stop);
            }
            retire();
            shared().stop(ready.link());
            try {
                Watch.within(pool.patience.stop()).await(answer, Instant.MAX);
            } catch (StoppedException late) {
                String why = "went on for " + Durations.text(pool.patience.stop())
                        + " after the run was cancelled, and was ended.";
                shared().process.kill(why);
                throw new ProviderException(
                        ProviderException.TIMEOUT, shared().process.report(why));
            }
        }
    }

    private <T> Call.Reply<T> read(Call<T> call, CompletableFuture<ByteString> answer) throws InterruptedException {
        if (answer.state() != Future.State.SUCCESS) {
            throw broken(answer.exceptionNow());
        }
        try {
            return call.reader().apply(Message.parse(answer.resultNow()));
        } catch (IllegalArgumentException | ArithmeticException | UncheckedIOException e) {
            throw misbehaved("gave an answer in which "
                    + (e instanceof IllegalArgumentException ? e.getMessage() : "a value cannot be read"));
        }
    }

    private ProviderException broken(Throwable failure) throws InterruptedException {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        Status status = Status.fromThrowable(cause);
        return broken(status.getDescription() == null ? cause.toString() : status.getDescription());
    }

    private ProviderException broken(String failure) throws InterruptedException {
        retire();
        return new ProviderException(PluginProcess.CRASHED, shared().process.explain(failure));
    }

    /** The other steps of a process that has let one down may finish, but no new one joins them. */
    private ProviderException stopped(StoppedException stop) {
        retire();
        return switch (stop.reason()) {
            case CANCEL -> ProviderException.cancelled();
            case TIMEOUT ->
                new ProviderException(
                        ProviderException.TIMEOUT,
                        shared().process.report("did not answer within " + Durations.text(context.timeout()) + "."));
        };
    }

    private Watch watch() {
        return new Watch(context.cancellation(), context.deadline());
    }

    private static CancellationException letGo() {
        Thread.currentThread().interrupt();
        return new CancellationException();
    }
}

package dev.slipway.cli.follow;

import static java.util.Objects.requireNonNull;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.Content;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Signals;
import dev.slipway.contracts.api.RunView;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Starts a run and follows it, so that a first Ctrl-C or SIGTERM cancels the run and a second leaves. The work has a
 * thread of its own, because the second must take effect even while a request waits for a lost server.
 */
public final class Interruptible {
    private final Shell shell;
    private final Api api;
    private final CompletableFuture<String> started = new CompletableFuture<>();
    private final CompletableFuture<RunView> ended = new CompletableFuture<>();
    private final AtomicBoolean signalled = new AtomicBoolean();

    public Interruptible(Shell shell, Api api) {
        this.shell = shell;
        this.api = api;
    }

    /**
     * The bundle, such that a signal stops its upload and no run begins. Once it has been sent whole the server may
     * have the run, and a repeated request has to go through to learn the id that is to be cancelled.
     */
    public Content stoppable(Content bundle) {
        AtomicBoolean sentWhole = new AtomicBoolean();
        return out -> {
            bundle.writeTo(new FilterOutputStream(out) {
                @Override
                public void write(byte[] bytes, int offset, int length) throws IOException {
                    if (signalled.get() && !sentWhole.get()) {
                        throw new CommandException("Interrupted while the files were being sent. Nothing was started.");
                    }
                    out.write(bytes, offset, length);
                }
            });
            sentWhole.set(true);
        };
    }

    /** The run, once it has ended. */
    public RunView run(Supplier<RunView> submit, Follower follower) throws InterruptedException {
        Thread worker = Thread.ofPlatform().daemon().name("run").unstarted(() -> work(submit, follower));
        List<Signals.Subscription> subscriptions = Stream.of("INT", "TERM")
                .map(name -> shell.signals().subscribe(name, this::signal))
                .toList();
        try {
            worker.start();
            return ended.get();
        } catch (ExecutionException e) {
            throw CommandException.unchecked(requireNonNull(e.getCause()));
        } finally {
            worker.interrupt();
            started.cancel(false);
            subscriptions.forEach(Signals.Subscription::close);
        }
    }

    private void work(Supplier<RunView> submit, Follower follower) {
        try {
            String id = submit.get().id();
            started.complete(id);
            ended.complete(follower.follow(id));
        } catch (CommandException e) {
            ended.completeExceptionally(
                    started.isDone() ? new CommandException(e.getMessage() + "\n" + whereabouts(), e) : e);
        } catch (InterruptedException | RuntimeException | Error e) {
            ended.completeExceptionally(e);
        }
    }

    private void signal() {
        if (signalled.getAndSet(true)) {
            ended.completeExceptionally(new CommandException("Left without waiting. " + whereabouts()));
            return;
        }
        shell.err()
                .println("\nCancelling the run, and waiting for its steps to stop. Interrupt again to leave at once.");
        Thread.ofPlatform().daemon().name("cancel").start(this::cancel);
    }

    /** A signal that comes before the server has answered still cancels the run, as soon as there is one. */
    private void cancel() {
        try {
            api.cancelUnlessEnded(started.join());
        } catch (CommandException e) {
            ended.completeExceptionally(new CommandException(
                    "The run could not be cancelled. " + e.getMessage() + "\n" + whereabouts(), e));
        } catch (java.util.concurrent.CancellationException neverStarted) {
            // The command has ended with the reason.
        }
    }

    private String whereabouts() {
        return started.state() == Future.State.SUCCESS
                ? "The run may still be going on: slipway show " + started.resultNow()
                : "The server may have accepted the run: slipway runs";
    }
}

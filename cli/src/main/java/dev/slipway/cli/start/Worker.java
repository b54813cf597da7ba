package dev.slipway.cli.start;

import static java.util.Objects.requireNonNull;

import dev.slipway.cli.shell.CommandException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Blocking work on a thread of its own, so that a signal or the server's end is heard while a request waits. */
final class Worker<T> implements AutoCloseable {
    private final CompletableFuture<T> result = new CompletableFuture<>();
    private final Thread thread;

    Worker(String name, Supplier<T> work) {
        // Only a virtual thread can be interrupted while it reads a socket.
        thread = Thread.ofVirtual().name(name).start(() -> {
            try {
                result.complete(work.get());
            } catch (RuntimeException | Error e) {
                result.completeExceptionally(e);
            }
        });
    }

    /** Waits until the work has ended, or one of these has happened. Tells whether the work has. */
    boolean awaitOr(CompletableFuture<?>... events) {
        CompletableFuture.anyOf(
                        Stream.concat(Stream.of(result), Stream.of(events)).toArray(CompletableFuture<?>[]::new))
                .exceptionally(failure -> failure)
                .join();
        return result.isDone();
    }

    /** What the work gave or threw. */
    T result() throws InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw CommandException.unchecked(requireNonNull(e.getCause()));
        }
    }

    @Override
    public void close() {
        thread.interrupt();
    }
}

package dev.slipway.cli.start;

import dev.slipway.cli.shell.Signals;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The user's wish to stop, by Ctrl-C or SIGTERM. */
final class Stop implements AutoCloseable {
    private final CompletableFuture<Void> asked = new CompletableFuture<>();
    private final CompletableFuture<Void> insisted = new CompletableFuture<>();
    private final List<Signals.Subscription> subscriptions;

    Stop(Signals signals) {
        subscriptions = Stream.of("INT", "TERM")
                .map(name -> signals.subscribe(name, this::signal))
                .toList();
    }

    /** Completes at the first signal. */
    CompletableFuture<Void> asked() {
        return asked;
    }

    /** Completes at the second. */
    CompletableFuture<Void> insisted() {
        return insisted;
    }

    boolean wasAsked() {
        return asked.isDone();
    }

    @Override
    public void close() {
        subscriptions.forEach(Signals.Subscription::close);
    }

    private void signal() {
        if (!asked.complete(null)) {
            insisted.complete(null);
        }
    }
}

package dev.slipway.state.ledger;

import io.smallrye.mutiny.Uni;
import io.smallrye.mutiny.subscription.UniEmitter;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Lets a request wait for a run or a firing to change. What another replica commits is found by looking again now and then. */
@Singleton
public final class Watchers {
    private static final Duration RECHECK = Duration.ofMillis(500);

    private final ConcurrentMap<String, Set<Signal>> waiting = new ConcurrentHashMap<>();

    private static final class Signal {
        final CompletableFuture<Boolean> woken = new CompletableFuture<>();
    }

    /** Reads until what is read will do, or the time is up, and gives the last reading. */
    public <T> Uni<T> await(String run, Duration wait, Supplier<Uni<T>> read, Predicate<T> enough) {
        Instant deadline = Instant.now().plus(wait);
        return Uni.createFrom().emitter(emitter -> {
            AtomicBoolean abandoned = new AtomicBoolean();
            emitter.onTermination(() -> abandoned.set(true));
            Predicate<T> done = reading ->
                    enough.test(reading) || abandoned.get() || !Instant.now().isBefore(deadline);
            look(run, read, done, emitter);
        });
    }

    public void wake(String run) {
        Set<Signal> signals = waiting.remove(run);
        if (signals != null) {
            signals.forEach(signal -> signal.woken.complete(true));
        }
    }

    private <T> void look(String run, Supplier<Uni<T>> read, Predicate<T> done, UniEmitter<? super T> emitter) {
        // Listening starts before reading, so that a commit in between is not missed.
        CompletableFuture<Boolean> signal = listen(run);
        read.get()
                .subscribe()
                .with(
                        reading -> {
                            if (done.test(reading)) {
                                emitter.complete(reading);
                            } else {
                                var unused = signal.thenRun(() -> look(run, read, done, emitter));
                            }
                        },
                        emitter::fail);
    }

    private CompletableFuture<Boolean> listen(String run) {
        Signal signal = new Signal();
        waiting.compute(run, (id, signals) -> {
            Set<Signal> all = signals == null ? new HashSet<>() : signals;
            all.add(signal);
            return all;
        });
        return signal.woken
                .completeOnTimeout(false, RECHECK.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((woken, failure) -> waiting.computeIfPresent(run, (id, signals) -> {
                    signals.remove(signal);
                    return signals.isEmpty() ? null : signals;
                }));
    }
}

package dev.slipway.executor.cloud;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;

/** Answers the look-ups of many threads with few requests, which it makes one at a time and with pauses between. */
public final class Batcher<K, V> {
    private static final Duration GATHERING = Duration.ofMillis(20);
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final int most;
    private final Duration interval;
    private final BiFunction<List<K>, Call, Map<K, V>> lookUp;
    private final Map<K, CompletableFuture<Optional<V>>> waiting = new LinkedHashMap<>();
    private boolean serving;

    /**
     * @param most how many keys one request takes
     * @param lookUp leaves out the keys that name nothing. Its failure is that of every key.
     */
    public Batcher(int most, Duration interval, BiFunction<List<K>, Call, Map<K, V>> lookUp) {
        this.most = most;
        this.interval = interval;
        this.lookUp = lookUp;
    }

    /** The answer comes from a request that began after this call, so it is never stale. */
    public Optional<V> get(K key, Call call) {
        return call.join(() -> "the cloud to report on " + key, enqueue(key));
    }

    private synchronized CompletableFuture<Optional<V>> enqueue(K key) {
        if (!serving) {
            serving = true;
            Thread.startVirtualThread(this::serve);
        }
        return waiting.computeIfAbsent(key, same -> new CompletableFuture<>());
    }

    private void serve() {
        LockSupport.parkNanos(GATHERING.toNanos());
        for (Map<K, CompletableFuture<Optional<V>>> round = take(); !round.isEmpty(); round = take()) {
            try {
                Map<K, V> found = lookUp.apply(List.copyOf(round.keySet()), Call.detached(LIMIT));
                round.forEach((key, answer) -> answer.complete(Optional.ofNullable(found.get(key))));
            } catch (RuntimeException | Error e) {
                round.values().forEach(answer -> answer.completeExceptionally(e));
            }
            if (round.size() < most) {
                Call.detached(LIMIT).pause(interval, () -> "the next request");
            }
        }
    }

    private synchronized Map<K, CompletableFuture<Optional<V>>> take() {
        Map<K, CompletableFuture<Optional<V>>> round = new LinkedHashMap<>();
        waiting.entrySet().stream().limit(most).forEach(entry -> round.put(entry.getKey(), entry.getValue()));
        waiting.keySet().removeAll(round.keySet());
        serving = !round.isEmpty();
        return round;
    }
}

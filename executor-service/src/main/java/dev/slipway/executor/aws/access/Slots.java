package dev.slipway.executor.aws.access;

import dev.slipway.executor.cloud.Call;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Limits the requests under way, and serves those who wait in their order. A slot rests after its request has ended.
 * So five slots that rest for a second let no server see six requests in a second, whatever the network delays.
 */
public final class Slots {
    private final Executor afterRest;
    private final Queue<CompletableFuture<Boolean>> waiting = new ArrayDeque<>();
    private int free;

    public Slots(int count, Duration rest) {
        this.free = count;
        this.afterRest = rest.isZero()
                ? Runnable::run
                : CompletableFuture.delayedExecutor(rest.toNanos(), TimeUnit.NANOSECONDS, Runnable::run);
    }

    <T> T use(Call call, Supplier<T> request) {
        CompletableFuture<Boolean> turn = enqueue();
        try {
            call.join(() -> "a turn to call AWS", turn);
            return request.get();
        } finally {
            if (!turn.complete(false)) {
                afterRest.execute(this::release);
            }
        }
    }

    private synchronized CompletableFuture<Boolean> enqueue() {
        CompletableFuture<Boolean> turn = new CompletableFuture<>();
        if (free > 0) {
            free--;
            turn.complete(true);
        } else {
            waiting.add(turn);
        }
        return turn;
    }

    private synchronized void release() {
        while (!waiting.isEmpty()) {
            if (waiting.remove().complete(true)) {
                return;
            }
        }
        free++;
    }
}

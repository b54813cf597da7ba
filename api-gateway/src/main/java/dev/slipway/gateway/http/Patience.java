package dev.slipway.gateway.http;

import dev.slipway.contracts.state.RefusedException;
import dev.slipway.operations.OpenRequests;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps a waiting caller's answer open while the state service restarts. */
public final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(500);

    private static final Set<Thread> WAITING = new HashSet<>();
    private static boolean ended;

    private Patience() {}

    public static <T> T ask(Supplier<T> call) {
        enter();
        try {
            return retry(call);
        } finally {
            leave();
        }
    }

    /** Refuses every wait, now and from now on, so that its caller turns to another gateway. */
    static synchronized void end() {
        ended = true;
        WAITING.forEach(Thread::interrupt);
    }

    private static synchronized void enter() {
        refuseIfEnded();
        WAITING.add(Thread.currentThread());
    }

    private static synchronized void leave() {
        WAITING.remove(Thread.currentThread());
        refuseIfEnded();
    }

    private static void refuseIfEnded() {
        if (ended) {
            var unused = Thread.interrupted();
            throw new RefusedException(503, OpenRequests.STOPPING);
        }
    }

    private static <T> T retry(Supplier<T> call) {
        Instant deadline = Instant.now().plus(LIMIT);
        while (true) {
            try {
                return call.get();
            } catch (RefusedException refusal) {
                if (!refusal.passing() || Instant.now().isAfter(deadline) || !pause()) {
                    throw refusal;
                }
            }
        }
    }

    private static boolean pause() {
        try {
            Thread.sleep(PAUSE);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}

package dev.slipway.gateway.http;

import dev.slipway.contracts.state.RefusedException;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;

/** Keeps a waiting caller's answer open while the state service restarts. */
public final class Patience {
    private static final Duration LIMIT = Duration.ofMinutes(1);
    private static final Duration PAUSE = Duration.ofMillis(500);

    private Patience() {}

    public static <T> T ask(Supplier<T> call) {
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

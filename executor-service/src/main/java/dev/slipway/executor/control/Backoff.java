package dev.slipway.executor.control;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Pauses between tries. They vary, so that hosts which were refused together do not come back together. */
public final class Backoff {
    private static final long FIRST_MILLIS = 200;
    private static final long LONGEST_MILLIS = 8000;

    private Backoff() {}

    /** The pause after this many tries have failed in a row. */
    public static Duration after(int failures) {
        long most = Math.min(FIRST_MILLIS << Math.min(failures - 1, 16), LONGEST_MILLIS);
        return Duration.ofMillis(ThreadLocalRandom.current().nextLong(most / 2, most + 1));
    }
}

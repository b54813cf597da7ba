package dev.slipway.executor.ssh;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Durations as a configuration writes them. */
final class Durations {
    private Durations() {}

    static String text(Duration duration) {
        return duration.truncatedTo(ChronoUnit.MILLIS)
                .toString()
                .substring("PT".length())
                .toLowerCase(Locale.ROOT);
    }
}

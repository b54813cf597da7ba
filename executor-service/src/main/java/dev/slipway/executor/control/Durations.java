package dev.slipway.executor.control;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;

/** Durations as a configuration writes them. */
public final class Durations {
    private Durations() {}

    public static String text(Duration duration) {
        return duration.truncatedTo(ChronoUnit.MILLIS)
                .toString()
                .substring("PT".length())
                .toLowerCase(Locale.ROOT);
    }
}

package dev.slipway.configuration.tasks;

import dev.slipway.configuration.provisioners.Durations;
import java.math.BigDecimal;
import java.time.Duration;

/** Reads and writes durations as Go does, with a sign and with {@code 0} for none. */
public final class GoDuration {
    private GoDuration() {}

    /** Throws an {@link IllegalArgumentException} with a message for the user. */
    public static Duration parse(String text) {
        boolean negative = text.startsWith("-");
        String signed = negative ? "+" + text.substring(1) : text;
        if (signed.equals("0") || signed.equals("+0")) {
            return Duration.ZERO;
        }
        return Durations.parse(signed)
                .map(length -> negative ? length.negated() : length)
                .orElseThrow(() -> new IllegalArgumentException("\"" + text + "\" is not a duration such as \"5s\" or"
                        + " \"1h30m\". The units are ns, us, ms, s, m and h, up to 292 years."));
    }

    /** As in {@code 0s}, {@code 1.5ms} and {@code 1h0m30s}. */
    public static String format(Duration duration) {
        if (duration.isNegative()) {
            return "-" + format(duration.negated());
        }
        int nanoseconds = duration.toNanosPart();
        if (duration.toSeconds() == 0 && nanoseconds > 0) {
            if (nanoseconds < 1000) {
                return nanoseconds + "ns";
            }
            return nanoseconds < 1_000_000 ? decimal(nanoseconds, 3) + "µs" : decimal(nanoseconds, 6) + "ms";
        }
        return (duration.toHours() > 0 ? duration.toHours() + "h" : "")
                + (duration.toMinutes() > 0 ? duration.toMinutesPart() + "m" : "")
                + decimal(duration.toSecondsPart() * 1_000_000_000L + nanoseconds, 9)
                + "s";
    }

    private static String decimal(long digits, int places) {
        return BigDecimal.valueOf(digits, places).stripTrailingZeros().toPlainString();
    }
}

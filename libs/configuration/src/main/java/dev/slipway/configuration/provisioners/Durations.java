package dev.slipway.configuration.provisioners;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as Go writes them: {@code 90s}, {@code 1.5h}, {@code 1h30m}. */
public final class Durations {
    private static final Pattern PART =
            Pattern.compile("(\\d{1,20}(?:\\.\\d{0,20})?|\\.\\d{1,20})(ns|[uµμ]s|ms|s|m|h)");
    private static final BigDecimal LONGEST = BigDecimal.valueOf(Long.MAX_VALUE);

    private Durations() {}

    public static Optional<Duration> parse(String text) {
        Matcher part = PART.matcher(text);
        BigDecimal nanoseconds = BigDecimal.ZERO;
        int position = text.startsWith("+") ? 1 : 0;
        do {
            if (!part.region(position, text.length()).lookingAt()) {
                return Optional.empty();
            }
            BigDecimal unit = BigDecimal.valueOf(unit(part.group(2)).toNanos());
            nanoseconds = nanoseconds.add(new BigDecimal(part.group(1)).multiply(unit));
            position = part.end();
        } while (position < text.length());
        return nanoseconds.compareTo(LONGEST) > 0
                ? Optional.empty()
                : Optional.of(Duration.ofNanos(nanoseconds.longValue()));
    }

    private static Duration unit(String symbol) {
        return switch (symbol) {
            case "h" -> Duration.ofHours(1);
            case "m" -> Duration.ofMinutes(1);
            case "s" -> Duration.ofSeconds(1);
            case "ms" -> Duration.ofMillis(1);
            case "ns" -> Duration.ofNanos(1);
            default -> Duration.ofNanos(1000);
        };
    }
}

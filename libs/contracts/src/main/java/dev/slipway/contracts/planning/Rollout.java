package dev.slipway.contracts.planning;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a run spreads over its hosts, as the user wrote it.
 *
 * @param batchSize a count, a percentage, or a ramp of them whose last size repeats. Absent for no batches.
 * @param maxFailures how many hosts may fail, as a count or a percentage. If absent, none may.
 */
public record Rollout(@Nullable String batchSize, @Nullable String maxFailures) {
    private static final Pattern AMOUNT = Pattern.compile("(\\d{1,9})(%?)");
    private static final int MOST_SIZES = 100;

    private record Amount(int number, boolean percent) {
        static Optional<Amount> parse(String text) {
            Matcher form = AMOUNT.matcher(text.strip());
            return Optional.of(form)
                    .filter(Matcher::matches)
                    .map(found -> new Amount(
                            Integer.parseInt(found.group(1)), !found.group(2).isEmpty()))
                    .filter(amount -> !amount.percent || amount.number <= 100);
        }

        int of(int hosts) {
            return percent ? (int) ((long) hosts * number / 100) : number;
        }
    }

    /** A batch, by the positions of its first host and of the one after its last. */
    public record Span(int from, int to) {
        public int size() {
            return to - from;
        }
    }

    /** Absent if neither option is given. */
    public static @Nullable Rollout of(@Nullable String batchSize, @Nullable String maxFailures) {
        return batchSize == null && maxFailures == null ? null : new Rollout(batchSize, maxFailures);
    }

    /** What is wrong with a batch size, in a sentence that calls the option {@code name}. */
    public static Optional<String> checkBatchSize(String name, @Nullable String text) {
        if (text == null) {
            return Optional.empty();
        }
        List<String> sizes = sizes(text);
        if (sizes.size() > MOST_SIZES) {
            return Optional.of(name + " takes a ramp of at most " + MOST_SIZES + " sizes.");
        }
        return sizes.stream()
                        .allMatch(size -> Amount.parse(size)
                                .filter(amount -> amount.number > 0)
                                .isPresent())
                ? Optional.empty()
                : Optional.of(name + " takes a count of at least 1, a whole percentage from 1% to 100%,"
                        + " or a ramp of them such as 1,10%,100%.");
    }

    /** The same for a limit on failures. */
    public static Optional<String> checkMaxFailures(String name, @Nullable String text) {
        return text == null || Amount.parse(text).isPresent()
                ? Optional.empty()
                : Optional.of(name + " takes a count such as 0 or 3, or a whole percentage from 0% to 100%.");
    }

    /** The batch that has the host at this position, of so many hosts. The last one may reach past them. */
    public Span batchAt(int position, int hosts) {
        if (batchSize == null) {
            return new Span(0, Integer.MAX_VALUE);
        }
        int from = 0;
        int size = 1;
        for (String text : sizes(batchSize)) {
            size = Math.max(1, Amount.parse(text).orElseThrow().of(hosts));
            if (position - from < size) {
                break;
            }
            from += size;
        }
        from += (position - from) / size * size;
        return new Span(from, from + size);
    }

    /** How many of so many hosts may fail. */
    public int tolerated(int hosts) {
        return maxFailures == null ? 0 : Amount.parse(maxFailures).orElseThrow().of(hosts);
    }

    private static List<String> sizes(String ramp) {
        return Arrays.asList(ramp.split(",", -1));
    }
}

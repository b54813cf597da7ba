package dev.slipway.hcl.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds the name that a user probably meant. */
public final class Suggestions {
    private static final int LONGEST_NAME = 200;

    private Suggestions() {}

    /** The candidate within a few typing slips of {@code given}; of equally close ones, the alphabetically first. */
    public static Optional<String> closest(String given, Collection<String> candidates) {
        if (given.length() > LONGEST_NAME) {
            return Optional.empty();
        }
        int allowed = Math.min(given.length() - 1, given.length() < 4 ? 1 : given.length() < 12 ? 2 : 3);
        String lowerCase = given.toLowerCase(Locale.ROOT);
        String best = null;
        for (String candidate : candidates) {
            if (candidate.equals(given) || Math.abs(candidate.length() - given.length()) > allowed) {
                continue;
            }
            int distance = distance(lowerCase, candidate.toLowerCase(Locale.ROOT));
            if (distance < allowed || (distance == allowed && (best == null || candidate.compareTo(best) < 0))) {
                best = candidate;
                allowed = distance;
            }
        }
        return Optional.ofNullable(best);
    }

    /** A sentence to append to a detail, with its leading space, or "" when nothing is close. */
    public static String didYouMean(String given, Collection<String> candidates) {
        return closest(given, candidates)
                .map(name -> " Did you mean \"" + name + "\"?")
                .orElse("");
    }

    /** Edit distance, where swapping two neighbours counts as one edit. */
    private static int distance(String left, String right) {
        int[][] cost = new int[left.length() + 1][right.length() + 1];
        for (int i = 0; i <= left.length(); i++) {
            for (int j = 0; j <= right.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int substitution = cost[i - 1][j - 1] + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(substitution, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && left.charAt(i - 1) == right.charAt(j - 2)
                        && left.charAt(i - 2) == right.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[left.length()][right.length()];
    }
}

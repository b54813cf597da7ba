package dev.slipway.executor.terraform;

import dev.slipway.contracts.api.ChangeCounts;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads the size of a plan from its text. */
final class PlanTotals {
    private static final Pattern SUMMARY = Pattern.compile("(?m)^Plan: .*");
    private static final Pattern TOTAL = Pattern.compile("(\\d{1,9}) to ([a-z]+)");
    private static final Pattern MOVED = Pattern.compile("(?m)^  # (?:.* has moved to |\\(moved from )");
    private static final Pattern READ = Pattern.compile("(?m)^  # .* will be read during apply$");

    private PlanTotals() {}

    /** Whether there are changes goes by the exit status alone, so one that the text does not show counts as a change. */
    static ChangeCounts of(Answer plan) {
        if (plan.status() != Answer.CHANGES) {
            return new ChangeCounts(0, 0, 0, 0);
        }
        Map<String, Integer> totals = new HashMap<>();
        SUMMARY.matcher(plan.text())
                .results()
                .flatMap(summary -> TOTAL.matcher(summary.group()).results())
                .forEach(total -> totals.put(total.group(2), Integer.valueOf(total.group(1))));
        ChangeCounts counts = new ChangeCounts(
                totals.getOrDefault("add", 0),
                totals.getOrDefault("change", 0),
                totals.getOrDefault("destroy", 0),
                0,
                totals.getOrDefault("import", 0),
                totals.getOrDefault("forget", 0),
                (int) MOVED.matcher(plan.text()).results().count(),
                (int) READ.matcher(plan.text()).results().count(),
                0,
                0);
        return counts.any() ? counts : new ChangeCounts(0, 1, 0, 0);
    }
}

package dev.slipway.systemtests.lifecycle;

import java.util.regex.Pattern;

/** Cuts a printed plan into facts, without the ways in which Slipway's is meant to differ. */
final class PlanText {
    private static final Pattern ENTRY = Pattern.compile("(?ms)^  # (\\S+).*?^(?:    )?}$");
    private static final Pattern SUM = Pattern.compile("(?m)^Plan: .*");
    private static final Pattern OUTPUTS = Pattern.compile("(?m)^Changes to Outputs:\n((?: .*\n)+)");

    private PlanText() {}

    static void entries(String plan, Observation.Builder seen) {
        int start = plan.indexOf("will perform the following actions:");
        if (start >= 0) {
            ENTRY.matcher(plan.substring(start))
                    .results()
                    .forEach(entry -> seen.add("text of " + entry.group(1), "\n" + common(entry.group())));
        }
    }

    static void ending(String plan, Observation.Builder seen) {
        SUM.matcher(plan).results().forEach(sum -> seen.add("summary", sum.group()));
        // OpenTofu leaves room for the names of the outputs that it does not show.
        OUTPUTS.matcher(plan)
                .results()
                .forEach(outputs ->
                        seen.add("text of the outputs", "\n" + outputs.group(1).replaceAll(" +=", " =")));
    }

    private static String common(String entry) {
        // OpenTofu lists every attribute of an object that it forgets, and Slipway those that identify it.
        String text = entry.contains("will not be destroyed") ? entry.substring(0, entry.indexOf('\n')) : entry;
        if (text.contains("is tainted")) {
            text = text.replace(" # forces replacement", "");
        }
        return text.replace("OpenTofu", "Slipway")
                .replaceAll("\n  # \\(goes to the plugin .*", "")
                .replaceAll("\n\n?        provisioner .*", "")
                // OpenTofu misses this mark on an attribute that takes any type.
                .replaceAll("(triggers_replace .*) # forces replacement", "$1")
                .replaceAll("(?m) +$", "");
    }
}

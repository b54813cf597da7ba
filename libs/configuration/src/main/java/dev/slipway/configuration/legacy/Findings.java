package dev.slipway.configuration.legacy;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.EnumSet;
import java.util.Set;

/** Takes note of the older forms in one directory. */
final class Findings {
    /** Today's Terraform takes these too. */
    private static final Set<OlderForm> STILL_VALID =
            EnumSet.of(OlderForm.QUOTED_REFERENCE, OlderForm.QUOTED_KEYWORD, OlderForm.TEMPLATE_FILE);

    private final Problems problems;
    private boolean anyInvalidToday;

    Findings(Problems problems) {
        this.problems = problems;
    }

    void add(OlderForm form, SourceRange range, String advice) {
        add(form, range, advice, 1);
    }

    void add(OlderForm form, SourceRange range, String advice, int places) {
        anyInvalidToday |= !STILL_VALID.contains(form);
        problems.add(OlderForm.standingFor(places, form.at(range, advice)));
    }

    /** Whether today's Terraform would refuse the directory for one of these. */
    boolean anyInvalidToday() {
        return anyInvalidToday;
    }
}

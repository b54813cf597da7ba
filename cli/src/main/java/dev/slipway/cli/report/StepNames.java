package dev.slipway.cli.report;

import dev.slipway.contracts.api.StepView;

/** What people call a step. */
public final class StepNames {
    private static final String AT_DESTROY = ":destroy";

    private StepNames() {}

    /** For instance "create", "remote-exec" or "destroy-time remote-exec". */
    public static String kind(StepView step) {
        String kind = step.kind();
        return kind.endsWith(AT_DESTROY)
                ? "destroy-time " + kind.substring(0, kind.length() - AT_DESTROY.length())
                : kind.replace(':', ' ');
    }
}

package dev.slipway.cli.report;

import dev.slipway.contracts.api.StepView;

/** What people call a step. */
public final class StepNames {

    private StepNames() {}

    /** For instance "create", "remote-exec" or "destroy-time remote-exec". */
    public static String kind(StepView step) {
        String kind = step.kind();
        return kind.endsWith(StepView.AT_DESTROY)
                ? "destroy-time " + kind.substring(0, kind.length() - StepView.AT_DESTROY.length())
                : kind.replace(':', ' ');
    }
}

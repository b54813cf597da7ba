package dev.slipway.cli.follow;

import static java.util.Objects.requireNonNull;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.report.FailureReport;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.util.ArrayList;
import java.util.List;

/** Why a run did not succeed. */
public final class Outcome {
    private static final int MOST_STEPS = 1000;

    private Outcome() {}

    /** The run's own error, then each failed step. It is empty if nothing went wrong. */
    public static String failures(Api api, RunView run, ProblemReport problems, Style style) {
        List<StepView> steps = new ArrayList<>();
        if (run.steps().failed() > 0) {
            steps.addAll(api.steps(run.id(), StepStatus.FAILED, MOST_STEPS));
        }
        if (run.steps().interrupted() > 0) {
            steps.addAll(api.steps(run.id(), StepStatus.INTERRUPTED, MOST_STEPS));
        }
        ApiError error = run.error();
        // Without diagnostics, the run's error only sums up the steps'.
        boolean addsSomething = error != null
                && run.status() != RunStatus.CANCELLED
                && (steps.isEmpty() || !error.diagnostics().isEmpty());
        return (addsSomething ? problems.error(requireNonNull(error)).stripTrailing() + "\n\n" : "")
                + FailureReport.render(run.id(), steps, style);
    }
}

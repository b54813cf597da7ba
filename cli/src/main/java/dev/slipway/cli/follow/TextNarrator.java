package dev.slipway.cli.follow;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.EventStream;
import dev.slipway.cli.plan.PlanReport;
import dev.slipway.cli.progress.Progress;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.report.ResumeAdvice;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StackView;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Tells of a run in words: the plan and the result on standard output, and all else on standard error. */
public final class TextNarrator implements Narrator {
    private final Shell shell;
    private final Api api;
    private final Styles styles;
    private final ProblemReport problems;
    private final Set<Problem> alreadyShown;
    private final Progress progress;

    /** {@code alreadyShown} are the warnings that the CLI found itself, which the plan will repeat. */
    public TextNarrator(Shell shell, Api api, Styles styles, ProblemReport problems, List<Problem> alreadyShown) {
        this.shell = shell;
        this.api = api;
        this.styles = styles;
        this.problems = problems;
        this.alreadyShown = new HashSet<>(alreadyShown);
        this.progress = Progress.of(shell, styles.err());
    }

    @Override
    public void event(EventStream.Received received) {
        progress.accept(received.event());
        if (received.event() instanceof RunEvent.RunChanged changed
                && changed.run().status() == RunStatus.QUEUED) {
            explainQueue(changed.run());
        }
    }

    @Override
    public void tick() {
        progress.tick();
    }

    @Override
    public void planned(RunView run, PlanView plan) {
        progress.clear();
        warn(plan.warnings());
        shell.err().println();
        shell.print(PlanReport.render(plan, run.goal(), styles.out()));
        if (run.action() != Action.PLAN && plan.changes().any()) {
            shell.err().println();
        }
    }

    @Override
    public void ended(RunView run) {
        progress.clear();
        warn(run.warnings());
        if (run.status() != RunStatus.SUCCEEDED) {
            shell.err().print("\n" + Outcome.failures(api, run, problems, styles.err()));
            shell.err().println(RunReport.ending(run));
            shell.err().print(ResumeAdvice.render(run));
        } else if (run.action() == Action.APPLY || run.action() == Action.DESTROY) {
            if (run.steps().failed() > 0) {
                shell.err()
                        .println(styles.err()
                                .yellow("\n" + Words.count(run.steps().failed(), "step")
                                        + " failed, and on_failure let the run go on."));
            }
            shell.print("\n" + RunReport.success(run, styles.out()));
        }
    }

    @Override
    public void refused(ApiError error) {
        progress.clear();
        shell.err().print(problems.error(error));
    }

    private void warn(List<Problem> warnings) {
        shell.err()
                .print(problems.problems(
                        warnings.stream().filter(alreadyShown::add).toList()));
    }

    private void explainQueue(RunView run) {
        // A run that is followed later has long left the queue, and whatever holds the stack now is no reason.
        api.stack(run.stack())
                .map(StackView::activeRun)
                .filter(active -> !active.equals(run.id()) && api.run(run.id()).status() == RunStatus.QUEUED)
                .ifPresent(active -> shell.err().println("Waiting for " + active + ", which is using the stack."));
    }
}

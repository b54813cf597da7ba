package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.follow.Outcome;
import dev.slipway.cli.plan.PlanReport;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code slipway show}. */
@Command(name = "show", description = "Show a run: its status, its plan, and its failures or outputs.")
public final class ShowCommand implements Callable<Integer> {
    private static final int MOST_RUNNING_STEPS = 100;

    private final Shell shell;

    @Mixin
    RunArgument run = new RunArgument();

    @Option(names = "-follow", description = "Show progress until the run ends, and exit with 1 unless it succeeds.")
    boolean follow;

    @Option(
            names = "-wait",
            description =
                    "First wait until the run needs approval or has ended, and exit with 1 if it failed or was cancelled.")
    boolean await;

    @Mixin
    JUnitOption junit = new JUnitOption();

    @Mixin
    DisplayOptions display = new DisplayOptions();

    public ShowCommand(Shell shell) {
        this.shell = shell;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (follow && await) {
            throw new CommandException(
                    "-follow waits for the run's end, and -wait only for its plan. Use one of them.");
        }
        junit.check(shell, null);
        Api api = Api.of(shell);
        if (follow) {
            return run.follow(shell, api, display, junit);
        }
        RunView view = await ? api.awaitRest(run.id) : api.run(run.id);
        if (display.json) {
            DisplayOptions.printJson(shell, view);
        } else {
            shell.print(describe(api, view, display.styles(shell).out()));
        }
        junit.write(shell, api, run.id);
        return await && view.status().ended() && view.status() != RunStatus.SUCCEEDED ? 1 : 0;
    }

    private static String describe(Api api, RunView view, Style style) {
        List<String> parts = new ArrayList<>();
        parts.add(RunReport.details(view, ZoneId.systemDefault()));
        ProblemReport problems = ProblemReport.withoutSources(style);
        if (view.changes() != null && view.action() != Action.SERVICES) {
            PlanView plan = api.plan(view.id());
            parts.add(problems.problems(plan.warnings()));
            parts.add(PlanReport.render(plan, view.goal(), style));
        }
        if (view.steps().running() > 0) {
            parts.add("Running:\n" + RunReport.running(api.steps(view.id(), StepStatus.RUNNING, MOST_RUNNING_STEPS)));
        }
        parts.add(RunReport.outputs(view, style));
        parts.add(Outcome.failures(api, view, problems, style));
        if (view.status() == RunStatus.AWAITING_APPROVAL) {
            parts.add("To apply this plan: slipway approve " + view.id());
        }
        return parts.stream()
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n", "", "\n"));
    }
}

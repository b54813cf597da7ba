package dev.slipway.cli.commands;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.follow.Follower;
import dev.slipway.cli.follow.JsonNarrator;
import dev.slipway.cli.follow.Narrator;
import dev.slipway.cli.follow.TextNarrator;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import java.util.List;
import picocli.CommandLine.Parameters;

/** The run that a command is about. */
final class RunArgument {
    @Parameters(paramLabel = "RUN", description = "The run's id, as \"slipway runs\" lists it.")
    String id = "";

    /** Shows the run from its start to its end, and gives 0 if it succeeds. An interrupt leaves the run alone. */
    int follow(Shell shell, Api api, DisplayOptions display, JUnitOption junit) throws InterruptedException {
        Styles styles = display.styles(shell);
        Narrator narrator = display.json
                ? new JsonNarrator(shell)
                : new TextNarrator(shell, api, styles, ProblemReport.withoutSources(styles.err()), List.of());
        RunView ended = new Follower(shell, api, narrator, styles.err(), Follower.Approval.AWAIT).follow(id);
        junit.write(shell, api, id);
        return ended.status() == RunStatus.SUCCEEDED ? 0 : 1;
    }
}

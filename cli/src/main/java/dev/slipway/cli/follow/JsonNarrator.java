package dev.slipway.cli.follow;

import dev.slipway.cli.client.EventStream;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.report.ResumeAdvice;
import dev.slipway.cli.report.RunReport;
import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunView;

/** Prints the server's events as they come, one a line, with a line for the plan. */
public final class JsonNarrator implements Narrator {
    private final Shell shell;

    record PlanLine(String type, String run, PlanView plan) {}

    record ErrorLine(String type, ApiError error) {}

    public JsonNarrator(Shell shell) {
        this.shell = shell;
    }

    @Override
    public void event(EventStream.Received received) {
        print(received.json());
    }

    @Override
    public void tick() {}

    @Override
    public void planned(RunView run, PlanView plan) {
        print(Json.text(new PlanLine("plan", run.id(), plan)));
    }

    @Override
    public void ended(RunView run) {
        shell.err().println(RunReport.ending(run));
        shell.err().print(ResumeAdvice.render(run));
    }

    @Override
    public void refused(ApiError error) {
        print(Json.text(new ErrorLine("error", error)));
        shell.err().print(ProblemReport.withoutSources(Style.PLAIN).error(error));
    }

    private void print(String json) {
        shell.print(Printable.json(json) + "\n");
    }
}

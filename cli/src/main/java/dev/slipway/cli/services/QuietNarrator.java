package dev.slipway.cli.services;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.EventStream;
import dev.slipway.cli.follow.Narrator;
import dev.slipway.cli.follow.TextNarrator;
import dev.slipway.cli.report.ProblemReport;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Styles;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunEvent;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import java.util.List;

/** Tells only why a run waits, and why it failed. */
final class QuietNarrator implements Narrator {
    private final TextNarrator text;

    QuietNarrator(Shell shell, Api api, Styles styles, ProblemReport problems) {
        this.text = new TextNarrator(shell, api, styles, problems, List.of());
    }

    @Override
    public void event(EventStream.Received received) {
        if (received.event() instanceof RunEvent.RunChanged changed
                && changed.run().status() == RunStatus.QUEUED) {
            text.event(received);
        }
    }

    @Override
    public void tick() {}

    @Override
    public void planned(RunView run, PlanView plan) {}

    @Override
    public void ended(RunView run) {
        text.ended(run);
    }

    @Override
    public void refused(ApiError error) {
        text.refused(error);
    }
}

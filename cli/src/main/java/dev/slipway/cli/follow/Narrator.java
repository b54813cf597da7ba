package dev.slipway.cli.follow;

import dev.slipway.cli.client.EventStream;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.RunView;

/** Tells the user what a run does. One thread calls it. */
public interface Narrator {
    void event(EventStream.Received received);

    /** Called often, so that the passing of time can be shown. */
    void tick();

    /** Called once, before any step of the plan is told of. */
    void planned(RunView run, PlanView plan);

    void ended(RunView run);

    /** Tells of the refusal of a request, or of a configuration that was never sent. */
    void refused(ApiError error);
}

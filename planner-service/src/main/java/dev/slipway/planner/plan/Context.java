package dev.slipway.planner.plan;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Targeting;

/** What the parts of one run's planning share. */
record Context(
        RunSnapshot run,
        Configuration configuration,
        Evaluation evaluation,
        Targeting targeting,
        Inventory inventory,
        Draft draft,
        Questions questions,
        ProviderArguments providers,
        Agenda agenda) {
    RunOptions options() {
        return run.settings().options();
    }
}

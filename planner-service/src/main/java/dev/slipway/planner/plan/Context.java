package dev.slipway.planner.plan;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Targeting;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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
        Map<String, String> absentPlugins,
        Agenda agenda) {

    PluginChoices plugins() {
        return configuration.plugins().choices();
    }

    /** The plugin for the calls about a block; absent if a built-in provider takes them. */
    @Nullable
    Plugin pluginFor(Resource resource) {
        return resource.byPlugin() ? plugins().plugin(resource.providerSource()).orElseThrow() : null;
    }

    RunOptions options() {
        return run.settings().options();
    }
}

package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.plugins.Choice;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.engine.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Has executors find and describe the plugins that a run needs, before anything is evaluated. */
final class PluginSearch {
    private final Choice choice;
    private final SortedMap<String, PluginChoices.Described> found = new TreeMap<>();
    private final SortedMap<String, String> absent = new TreeMap<>();
    private final SortedMap<String, ApiError> refusals = new TreeMap<>();

    PluginSearch(Choice choice) {
        this.choice = choice;
    }

    /** The milestone is reached unless the configuration itself needs a plugin that cannot be had. */
    Milestone ask(RunSnapshot run, Program program, Agenda agenda) {
        List<Milestone> answered = new ArrayList<>();
        for (Choice.Request request : choice.requests(program.workspace().tree())) {
            Milestone usable = agenda.milestone();
            answered.add(usable);
            String pool = requireNonNullElse(request.pool(), run.settings().pool());
            agenda.send(
                    new Ids(run)
                            .pluginCall(request.provider(), Ids.Purpose.DESCRIBE, pool, request.question(), List.of()),
                    outcome -> {
                        if (take(request, outcome)) {
                            usable.reach();
                        }
                    });
        }
        return agenda.all(answered);
    }

    PluginChoices choices() {
        return new PluginChoices(found, choice.reasons());
    }

    /** By provider, why a plugin that only stored objects need was not found. That matters if one is to be deleted. */
    Map<String, String> absent() {
        return absent;
    }

    Optional<ApiError> refusal() {
        return refusals.values().stream()
                .findFirst()
                .map(first -> new ApiError(
                        first.message(),
                        first.code(),
                        refusals.values().stream()
                                .flatMap(each -> each.diagnostics().stream())
                                .toList()));
    }

    private boolean take(Choice.Request request, StepResult outcome) {
        Plugin plugin = request.question().plugin();
        if (outcome.succeeded()) {
            PluginSchema schema = requireNonNull(outcome.schema());
            found.put(request.provider(), new PluginChoices.Described(plugin.at(schema.version()), schema));
            return true;
        }
        String message = Failures.message(outcome);
        if (request.place() == null) {
            absent.put(request.provider(), message);
            return true;
        }
        Diagnostic placed = Diagnostic.error("Provider plugin not available", message, request.place());
        refusals.put(
                request.provider(),
                new ApiError(
                        message,
                        outcome.error() == null
                                ? "step_failed"
                                : outcome.error().code(),
                        Failures.toProblems(List.of(placed))));
        return false;
    }
}

package dev.slipway.planner.engine;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run's configuration, loaded from its bundle, with the variables that it was given. */
public record Program(
        Configuration configuration, Variables variables, Workspace workspace, List<Diagnostic> warnings) {
    /** Throws a {@link DiagnosticException} for mistakes in the files or the variables. A destroy needs no variable. */
    public static Program load(RunSnapshot run, FileTree files) {
        RunSettings settings = run.settings();
        Workspace workspace = new Workspace(
                files, settings.caller().directory(), settings.caller().home());
        RunSettings.Limits limits = settings.limits();
        Configuration.Loaded loaded = Configuration.load(
                workspace,
                new Limits(limits.fileBytes(), limits.nestingDepth(), limits.instances(), limits.elements()));
        Configuration configuration = loaded.orThrow();
        Map<String, Value> given = new HashMap<>();
        settings.variables().forEach((name, json) -> given.put(name, ValueJson.decode(Json.text(json))));
        Variables.Missing missing =
                run.goal() == RunOptions.Goal.DESTROY ? Variables.Missing.UNKNOWN : Variables.Missing.REFUSED;
        Variables variables = Variables.resolve(configuration, workspace, given, missing, run.plannedAt())
                .orThrow();
        return new Program(
                configuration,
                variables,
                workspace,
                Stream.concat(loaded.diagnostics().stream(), variables.diagnostics().stream())
                        .toList());
    }

    public Evaluation evaluation(Phase phase) {
        return new Evaluation(configuration, variables, workspace, phase);
    }
}

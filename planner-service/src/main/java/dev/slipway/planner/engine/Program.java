package dev.slipway.planner.engine;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.plugins.FunctionCalls;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A run's configuration, loaded from its bundle, with the variables that it was given. */
public record Program(
        Configuration configuration,
        Variables variables,
        Workspace workspace,
        List<Diagnostic> warnings,
        FunctionCalls calls) {

    /**
     * Throws a {@link DiagnosticException} for mistakes in the files or the variables. A destroy needs no variable. While
     * the run is planning, its plugins are not settled.
     */
    public static Program load(RunSnapshot run, FileTree files, FunctionCalls calls) {
        Caller caller = run.settings().caller();
        PluginChoices chosen = run.plan() == null ? null : run.plan().plugins();
        return load(
                run,
                new Workspace(files, caller.directory(), caller.home()),
                chosen == null ? Plugins.UNSETTLED : new Plugins(chosen),
                calls);
    }

    /** Whether it has anything that only a plugin can check. */
    public boolean needsPlugins() {
        return warnings.stream().anyMatch(PluginNeeded::is);
    }

    /** Loads it again, and makes the checks that the gateway could not make without these schemas. */
    public Program with(PluginChoices chosen, RunSnapshot run) {
        Program program = load(run, workspace, new Plugins(chosen), calls);
        if (run.goal() != RunOptions.Goal.DESTROY) {
            Configuration.Loaded loaded = new Configuration.Loaded(program.configuration(), List.of());
            Rehearsal.Result rehearsed =
                    Rehearsal.of(loaded, workspace, given(run), Variables.Missing.REFUSED, run.plannedAt());
            if (rehearsed.hasErrors()) {
                throw new DiagnosticException(rehearsed.diagnostics());
            }
        }
        return program;
    }

    public Evaluation evaluation(Phase phase) {
        return new Evaluation(configuration, variables, workspace, phase, calls);
    }

    private static Program load(RunSnapshot run, Workspace workspace, Plugins plugins, FunctionCalls calls) {
        RunSettings.Limits limits = run.settings().limits();
        Configuration.Loaded loaded = Configuration.load(
                workspace,
                new Limits(limits.fileBytes(), limits.nestingDepth(), limits.instances(), limits.elements()),
                plugins);
        if (loaded.hasErrors()) {
            throw new DiagnosticException(loaded.diagnostics().stream()
                    .filter(found -> !PluginNeeded.is(found))
                    .toList());
        }
        Configuration configuration = loaded.configuration();
        if (configuration.needs().callsFunctions()) {
            calls.expect();
        }
        Variables.Missing missing =
                run.goal() == RunOptions.Goal.DESTROY ? Variables.Missing.UNKNOWN : Variables.Missing.REFUSED;
        Variables variables = Variables.resolve(configuration, workspace, given(run), missing, run.plannedAt())
                .orThrow();
        return new Program(
                configuration,
                variables,
                workspace,
                Stream.concat(loaded.diagnostics().stream(), variables.diagnostics().stream())
                        .toList(),
                calls);
    }

    private static Map<String, Value> given(RunSnapshot run) {
        Map<String, Value> given = new HashMap<>();
        run.settings().variables().forEach((name, json) -> given.put(name, ValueJson.decode(Json.text(json))));
        return given;
    }
}

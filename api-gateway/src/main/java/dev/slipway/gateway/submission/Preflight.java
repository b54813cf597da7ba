package dev.slipway.gateway.submission;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.work.LocalWork;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds every mistake in a run's configuration that can be found before anything runs. */
final class Preflight {

    private final Workspace workspace;
    private final Configuration.Loaded loaded;

    Preflight(FileTree files, Caller caller, RunSettings.Limits limits) {
        this.workspace = new Workspace(files, caller.directory(), caller.home());
        this.loaded = Configuration.load(
                workspace,
                new Limits(limits.fileBytes(), limits.nestingDepth(), limits.instances(), limits.elements()));
    }

    Set<String> declaredVariables() {
        return loaded.configuration().variables().keySet();
    }

    void check(RunSettings settings, LocalWorkGate gate) {
        boolean destroy = settings.options().goal() == RunOptions.Goal.DESTROY;
        Variables.Missing missing = destroy ? Variables.Missing.UNKNOWN : Variables.Missing.REFUSED;
        Rehearsal.Result result = Rehearsal.of(loaded, workspace, variables(settings), missing, Instant.now());
        // A destroy follows the state. It needs no variable, and evaluates no resource or output.
        List<Diagnostic> found = destroy && !loaded.hasErrors()
                ? Variables.resolve(loaded.configuration(), workspace, variables(settings), missing, Instant.now())
                        .diagnostics()
                : result.diagnostics();
        if (Diagnostic.hasErrors(found)) {
            throw refusal("invalid_configuration", "The configuration is not valid.", found);
        }
        List<Diagnostic> local = gate.refusals(result, settings);
        if (!local.isEmpty()) {
            throw refusal(LocalWork.OFF, LocalWorkGate.MESSAGE, local);
        }
    }

    /** For a new stack, a sign that Terraform has built this already is a mistake too. */
    void refuseOtherState(Bundle bundle, RunOptions.Goal goal) {
        List<Diagnostic> signs =
                new OtherState(bundle, goal).signs(loaded.configuration().backend());
        if (!signs.isEmpty()) {
            throw refusal("state_elsewhere", "This stack is new, but its resources may exist already.", signs);
        }
    }

    private static Map<String, Value> variables(RunSettings settings) {
        Map<String, Value> values = new HashMap<>();
        settings.variables().forEach((name, json) -> {
            try {
                values.put(name, ValueJson.decode(Json.text(json)));
            } catch (IllegalArgumentException | ArithmeticException | LimitException e) {
                throw Parameters.bad(
                        "The variable \"" + name + "\" is nested too deeply, or holds too large a number.");
            }
        });
        return values;
    }

    private static RefusedException refusal(String code, String message, List<Diagnostic> diagnostics) {
        return new RefusedException(
                422,
                new ApiError(
                        message,
                        code,
                        diagnostics.stream().map(Preflight::toProblem).toList()));
    }

    private static Problem toProblem(Diagnostic diagnostic) {
        Problem problem = Problem.unplaced(diagnostic.severity(), diagnostic.summary(), diagnostic.detail());
        SourceRange at = diagnostic.range();
        return at == null
                ? problem
                : problem.at(
                        at.file(),
                        at.line(),
                        at.column(),
                        at.end().line(),
                        at.end().column());
    }
}

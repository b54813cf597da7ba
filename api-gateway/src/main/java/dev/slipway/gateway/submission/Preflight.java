package dev.slipway.gateway.submission;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.evaluation.Rehearsal;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds every mistake in a run's configuration that can be found before anything runs. */
final class Preflight {
    private static final String TERRAFORM_STATE = "terraform.tfstate";

    private final Bundle bundle;
    private final RunSettings settings;

    Preflight(Bundle bundle, RunSettings settings) {
        this.bundle = bundle;
        this.settings = settings;
    }

    /** With {@code refuseOtherState}, a sign that Terraform has built this already is a mistake too. */
    void check(Action action, boolean refuseOtherState) {
        Workspace workspace = new Workspace(
                new StoredFiles(bundle),
                settings.caller().directory(),
                settings.caller().home());
        RunSettings.Limits limits = settings.limits();
        Configuration.Loaded loaded = Configuration.load(
                workspace,
                new Limits(limits.fileBytes(), limits.nestingDepth(), limits.instances(), limits.elements()));
        // A destroy follows the state, and needs no variable.
        Variables.Missing missing = action == Action.DESTROY ? Variables.Missing.UNKNOWN : Variables.Missing.REFUSED;
        Rehearsal.Result result = Rehearsal.of(loaded, workspace, variables(), missing, Instant.now());
        if (result.hasErrors()) {
            throw refusal("invalid_configuration", "The configuration is not valid.", result.diagnostics());
        }
        if (refuseOtherState) {
            otherState(result.configuration()).ifPresent(sign -> {
                throw refusal(
                        "state_elsewhere", "This stack is new, but its resources may exist already.", List.of(sign));
            });
        }
    }

    private Map<String, Value> variables() {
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

    private Optional<Diagnostic> otherState(Configuration configuration) {
        String advice =
                " Starting without it would build everything a second time. If that is what you want, use -fresh-state, or \"fresh_state\": true.";
        if (bundle.entry(TERRAFORM_STATE).filter(this::holdsResources).isPresent()) {
            return Optional.of(
                    Diagnostic.error("Terraform has a state here", TERRAFORM_STATE + " holds resources." + advice));
        }
        return configuration
                .backend()
                .map(backend -> Diagnostic.error(
                        "Terraform has a state elsewhere",
                        "This block keeps it in \"" + backend.type() + "\"." + advice,
                        backend.range()));
    }

    /** Version 4 of the format has a list of resources, and earlier ones a map in each module. */
    private boolean holdsResources(BundleEntry state) {
        try (JsonParser json = Json.MAPPER.createParser(bundle.open(state))) {
            while (json.nextToken() != null) {
                if (json.currentToken() == JsonToken.FIELD_NAME
                        && json.currentName().equals("resources")
                        && json.nextToken().isStructStart()
                        && !json.nextToken().isStructEnd()) {
                    return true;
                }
            }
            return false;
        } catch (IOException damaged) {
            return true;
        }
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

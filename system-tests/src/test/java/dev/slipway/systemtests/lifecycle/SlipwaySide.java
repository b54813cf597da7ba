package dev.slipway.systemtests.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.plan.PlanReport;
import dev.slipway.cli.shell.Style;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.PlanView.ResourceChange;
import dev.slipway.contracts.api.RunRequest;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.planning.RunOptions.Goal;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Stack;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Takes a scenario's steps through the REST API, which is far quicker than a CLI process for each. */
final class SlipwaySide {
    private final Stack stack;
    private final Api api;
    private final Map<String, String> configuration = new TreeMap<>();

    SlipwaySide(Stack stack) {
        this.stack = stack;
        this.api = stack.server().api();
    }

    Observation take(Scenario.Step step) throws IOException, InterruptedException {
        step.changeFiles(stack.directory());
        step.deletions().forEach(configuration::remove);
        configuration.putAll(step.files());
        for (List<String> command : step.commands()) {
            stack.cli().run(command.toArray(String[]::new)).succeeded();
        }
        Observation.Builder seen = new Observation.Builder();
        HttpResponse<String> answer = api.post(
                "/v1/stacks/" + stack.name() + "/runs", Json.text(request(step)), "Content-Type", "application/json");
        String error = answer.body();
        if (answer.statusCode() != 422) {
            assertThat(answer.statusCode()).as(answer.body()).isEqualTo(202);
            error = observe(api.awaitRun(Json.read(answer.body(), RunView.class).id()), seen);
        }
        seen.files(stack.directory());
        return seen.build(error);
    }

    private String observe(RunView run, Observation.Builder seen) throws IOException {
        assertThat(run.status().ended()).as("%s has ended", run).isTrue();
        if (run.changes() != null) {
            plan(Json.read(api.text("/v1/runs/" + run.id() + "/plan"), PlanView.class), seen);
            if (run.action() != Action.PLAN) {
                seen.state(Json.read(api.text("/v1/stacks/" + stack.name() + "/state"), JsonNode.class));
            }
        }
        return run.status() == RunStatus.SUCCEEDED
                ? ""
                : run.error() + " "
                        + api.steps(run.id()).stream()
                                .map(StepView::error)
                                .filter(Objects::nonNull)
                                .toList();
    }

    private RunRequest request(Scenario.Step step) {
        Map<String, JsonNode> variables = new TreeMap<>();
        for (String assignment : step.values("-var")) {
            String[] nameAndValue = assignment.split("=", 2);
            variables.put(nameAndValue[0], Json.MAPPER.valueToTree(nameAndValue[1]));
        }
        boolean destroy = step.flags().contains("-destroy");
        Action applying = destroy ? Action.DESTROY : Action.APPLY;
        String directory = stack.directory().toString();
        return new RunRequest(
                step.applies() ? applying : Action.PLAN,
                configuration,
                variables,
                step.applies(),
                null,
                null,
                false,
                new Caller(directory, directory, Map.of("PATH", System.getenv("PATH"))),
                step.values("-target"),
                step.values("-replace"),
                !step.flags().contains("-refresh=false"),
                step.flags().contains("-refresh-only"),
                destroy && !step.applies(),
                false);
    }

    private static void plan(PlanView plan, Observation.Builder seen) {
        for (ResourceChange change : plan.resources()) {
            List<String> actions = change.action() == ChangeAction.REPLACE && change.createFirst()
                    ? List.of("create", "delete")
                    : actions(change.action());
            seen.change(change.address(), change.deposed() != null, actions, change.movedFrom(), change.importId());
            // Alone, so that it is not folded with its like.
            PlanText.entries(
                    render(new PlanView(plan.changes(), List.of(change), List.of(), List.of(), List.of())), seen);
        }
        plan.drift()
                .forEach(drift -> seen.add(
                        "drift of " + drift.address(), actions(drift.action()).toString()));
        plan.outputs()
                .forEach(output -> seen.add(
                        "action on output " + output.name(),
                        actions(output.action()).toString()));
        PlanText.ending(render(plan), seen);
        seen.add("warns of -target", Boolean.toString(plan.warnings().toString().contains("targeting is in effect")));
    }

    private static String render(PlanView plan) {
        return PlanReport.render(plan, Goal.CONVERGE, Style.PLAIN);
    }

    private static List<String> actions(ChangeAction action) {
        return switch (action) {
            case NONE -> List.of("no-op");
            case REPLACE -> List.of("delete", "create");
            case CREATE, UPDATE, DELETE, READ, FORGET, RESUME -> List.of(action.wireName());
        };
    }
}

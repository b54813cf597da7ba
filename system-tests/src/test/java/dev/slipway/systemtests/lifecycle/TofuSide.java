package dev.slipway.systemtests.lifecycle;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Program;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Takes a scenario's steps with the real {@code tofu}. */
final class TofuSide {
    static final String PLUGINS = "TOFU_PLUGIN_DIR";

    private static final String SAVED_PLAN = "saved.tfplan";

    private final Path directory;

    TofuSide(Path directory) {
        this.directory = directory;
    }

    Observation take(Scenario.Step step) throws IOException {
        step.changeFiles(directory);
        if (step.files().keySet().stream().anyMatch(path -> path.endsWith(".tf"))) {
            tofu(List.of("init", "-plugin-dir=" + System.getenv(PLUGINS))).succeeded();
        }
        for (List<String> command : step.commands()) {
            tofu(command).succeeded();
        }
        Observation.Builder seen = new Observation.Builder();
        Outcome last =
                tofu(Stream.concat(Stream.of("plan", "-input=false", "-out=" + SAVED_PLAN), step.flags().stream())
                        .toList());
        if (last.status() == 0) {
            plan(
                    Json.read(
                            tofu(List.of("show", "-json", SAVED_PLAN))
                                    .succeeded()
                                    .out(),
                            JsonNode.class),
                    seen);
            PlanText.entries(last.out(), seen);
            PlanText.ending(last.out(), seen);
            seen.add("warns of -target", Boolean.toString(last.printed().contains("targeting is in effect")));
            if (step.applies()) {
                last = tofu(List.of("apply", SAVED_PLAN));
                seen.state(Json.read(Files.readString(directory.resolve("terraform.tfstate")), JsonNode.class));
            }
        }
        seen.files(directory);
        return seen.build(last.status() == 0 ? "" : last.err());
    }

    private static void plan(JsonNode plan, Observation.Builder seen) {
        for (JsonNode object : plan.path("resource_changes")) {
            JsonNode change = object.get("change");
            String movedFrom = object.path("previous_address").textValue();
            String importId = change.path("importing").path("id").textValue();
            boolean managed = object.get("mode").asText().equals("managed");
            if (managed
                    ? changes(change) || movedFrom != null || importId != null
                    : actions(change).equals(List.of("read"))) {
                seen.change(
                        object.get("address").asText(), object.has("deposed"), actions(change), movedFrom, importId);
            }
        }
        for (JsonNode object : plan.path("resource_drift")) {
            if (changes(object.get("change"))) {
                seen.add(
                        "drift of " + object.get("address").asText(),
                        actions(object.get("change")).toString());
            }
        }
        plan.path("output_changes").properties().stream()
                .filter(output -> changes(output.getValue()))
                .forEach(output -> seen.add(
                        "action on output " + output.getKey(),
                        actions(output.getValue()).toString()));
    }

    private static boolean changes(JsonNode change) {
        return !actions(change).equals(List.of("no-op"));
    }

    private static List<String> actions(JsonNode change) {
        return change.get("actions").valueStream().map(JsonNode::asText).toList();
    }

    private Outcome tofu(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("tofu", arguments.getFirst(), "-no-color"));
        command.addAll(arguments.subList(1, arguments.size()));
        return Program.run(command, Map.of("CHECKPOINT_DISABLE", "1"), directory);
    }
}

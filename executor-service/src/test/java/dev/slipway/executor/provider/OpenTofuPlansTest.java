package dev.slipway.executor.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The built-in resource types and {@code ignore_changes}, against OpenTofu with the real providers. */
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
class OpenTofuPlansTest {
    private static final String LIST_FILES =
            "find f g s -printf '%p %y %m\\n' | sort; find f g s -type f | sort | xargs cksum";
    private static final String LATER =
            "resource \"terraform_data\" \"new\" {}\nlocals { later = terraform_data.new.id }\n";

    @TempDir
    Path ours;

    @TempDir
    Path theirs;

    private final SoftAssertions softly = new SoftAssertions();

    @Test
    void everyChangeIsPlannedAlikeAndEveryFileIsWrittenAlike() throws Exception {
        List<PlanCase> cases = PlanCase.all();
        both("echo text > source");
        Files.writeString(
                theirs.resolve("main.tf"),
                cases.stream().map(each -> each.block(each.before())).collect(Collectors.joining()));
        shell(theirs, "tofu init -plugin-dir=\"$TOFU_PLUGIN_DIR\" && tofu apply -auto-approve");
        try (TestExecutor executor = TestExecutor.in(ours)) {
            Map<PlanCase, ResourceObject> made = new HashMap<>();
            cases.forEach(each -> made.put(
                    each,
                    executor.create(each.type(), each.before().replace(';', ','))
                            .object()));
            assertThat(shell(ours, LIST_FILES)).contains("s/b f 400").isEqualTo(shell(theirs, LIST_FILES));

            both(cases.stream().map(PlanCase::between).collect(Collectors.joining("\n")));
            Map<String, JsonNode> changes = planWithOpenTofu(cases);
            for (PlanCase each : cases) {
                InstancePlan plan =
                        executor.plan(each.type(), made.get(each), each.after().replace(';', ','), each.ignored());
                compare(each, plan, changes.get(each.address()));
            }
        }
        softly.assertAll();
    }

    private Map<String, JsonNode> planWithOpenTofu(List<PlanCase> cases) throws Exception {
        Files.writeString(
                theirs.resolve("main.tf"),
                cases.stream().map(each -> each.block(each.after())).collect(Collectors.joining("", LATER, "")));
        shell(theirs, "tofu plan -out=plan && tofu show -json plan > plan.json");
        JsonNode plan = Json.read(Files.readAllBytes(theirs.resolve("plan.json")), JsonNode.class);
        Map<String, JsonNode> changes = new HashMap<>();
        plan.get("resource_changes")
                .forEach(change -> changes.put(change.get("address").asText(), change.get("change")));
        return changes;
    }

    private void compare(PlanCase example, InstancePlan plan, JsonNode change) {
        JsonNode actions = change.get("actions");
        softly.assertThat(actions.size() == 2 ? "replace" : actions.get(0).asText())
                .as("OpenTofu's action for %s", example)
                .isEqualTo(example.action());
        softly.assertThat(action(plan)).as("the action for %s", example).isEqualTo(example.action());
        ValueCodec.decode(plan.planned()).attributes().forEach((name, value) -> {
            String subject = name + " of " + example;
            softly.assertThat(!value.isKnown())
                    .as("whether it is unknown: %s", subject)
                    .isEqualTo(change.path("after_unknown").path(name).asBoolean());
            boolean random = name.equals("id") && !example.type().startsWith("local_");
            if (value.isWhollyKnown() && !random) {
                softly.assertThat(Json.read(ValueJson.encode(value), JsonNode.class)
                                .toString())
                        .as(subject)
                        .isEqualTo(change.path("after").path(name).toString());
            }
        });
    }

    private static String action(InstancePlan plan) {
        if (plan.refreshed() == null) {
            return "create";
        }
        if (!plan.requiresReplace().isEmpty()) {
            return "replace";
        }
        return plan.planned().equals(plan.refreshed().attributes()) ? "no-op" : "update";
    }

    private void both(String script) throws Exception {
        shell(ours, script);
        shell(theirs, script);
    }

    private static String shell(Path directory, String script) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder("sh", "-ec", script)
                .directory(directory.toFile())
                .redirectErrorStream(true);
        builder.environment().put("CHECKPOINT_DISABLE", "1");
        Process process = builder.start();
        process.getOutputStream().close();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}

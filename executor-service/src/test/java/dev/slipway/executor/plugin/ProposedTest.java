package dev.slipway.executor.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.state.TypedJson;
import dev.slipway.contracts.Json;
import dev.slipway.hcl.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The cases of {@code proposals.json}, which are objects of the {@link FakePlugin}. */
final class ProposedTest {
    private static JsonNode cases() throws IOException {
        try (InputStream in = ProposedTest.class.getResourceAsStream("proposals.json")) {
            return Json.read(in.readAllBytes(), JsonNode.class);
        }
    }

    static Stream<String> names() throws IOException {
        return cases().propertyStream().map(Map.Entry::getKey);
    }

    private static ObjectNode json(String name, String part) throws IOException {
        return ((ObjectNode) cases().get(name).get(part)).put("name", name);
    }

    private static Value thing(JsonNode json) {
        return Parts.withEmptyBlocks(FakePlugin.THING.block(), TypedJson.read(json, FakePlugin.THING.type()));
    }

    @ParameterizedTest
    @MethodSource("names")
    void theProposalIsAsExpected(String name) throws IOException {
        Value proposed =
                Proposed.of(FakePlugin.THING.block(), thing(json(name, "prior")), thing(json(name, "configured")));

        assertThat(proposed).isEqualTo(thing(json(name, "proposed")));
    }

    /** It also shows that the plugin's protocol 6 is the real one. */
    @Test
    @Tag("slow")
    @EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
    void openTofuProposesTheSame(@TempDir Path directory) throws Exception {
        Map<String, JsonNode> blocks = new HashMap<>();
        List<Map<String, ?>> stored = new ArrayList<>();
        List<Value> expected = new ArrayList<>();
        for (String name : names().toList()) {
            blocks.put(name, json(name, "configured"));
            expected.add(thing(json(name, "proposed")));
            stored.add(Map.of(
                    "mode",
                    "managed",
                    "type",
                    "fake_thing",
                    "name",
                    name,
                    "provider",
                    "provider[\"" + FakePlugin.SOURCE + "\"]",
                    "instances",
                    List.of(Map.of("schema_version", 0, "attributes", json(name, "prior")))));
        }
        Files.writeString(
                directory.resolve("main.tf"),
                "terraform {\n required_providers {\n fake = { source = \"" + FakePlugin.SOURCE + "\" }\n}\n}\n");
        Files.write(directory.resolve("things.tf.json"), Json.bytes(Map.of("resource", Map.of("fake_thing", blocks))));
        Files.write(
                directory.resolve("terraform.tfstate"),
                Json.bytes(Map.of("version", 4, "serial", 1, "lineage", "l", "resources", stored)));

        Tofu.run(directory, "init", "-plugin-dir=" + FakePlugin.mirror(directory));
        Tofu.run(directory, "plan");

        assertThat(FakePlugin.calls(directory).stream()
                        .filter(call -> call.startsWith("proposed "))
                        .map(call -> thing(Json.read(call.substring("proposed ".length()), JsonNode.class))))
                .containsExactlyInAnyOrderElementsOf(expected);
    }
}

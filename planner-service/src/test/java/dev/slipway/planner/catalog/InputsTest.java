package dev.slipway.planner.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class InputsTest {
    private static final String WEB = """
      [{"Node": {"Node": "n1", "ID": "n-id", "Address": "10.0.0.1", "Datacenter": "dc1", "Meta": null, "ModifyIndex": %d},
        "Service": {"ID": "web-1", "Service": "web", "Address": "", "Port": 80, "Tags": %s, "Meta": {"v": "2"}},
        "Checks": [{"CheckID": "a", "Status": "passing", "Output": "took %d ms"}, {"CheckID": "b", "Status": "warning"}]}]""";

    private final Map<String, String> answers = new HashMap<>();

    @Test
    void anInstanceHasTheFieldsThatModulesExpect() {
        answers.put("/v1/health/service/web?dc=dc1&passing=1", WEB.formatted(1, "[\"b\", \"a\"]", 1));

        Inputs inputs = inputs("""
        "condition": {"services": {"names": ["web"], "datacenter": "dc1", "cts_user_defined_meta": {"k": "x"}}}""");

        assertThat(inputs.variables()).isEqualTo(Map.of("services", json("""
        {"web-1.n1.dc1": {"id": "web-1", "name": "web", "kind": "", "address": "10.0.0.1", "port": 80, "meta": {"v": "2"},
          "tags": ["a", "b"], "namespace": "", "status": "warning", "node": "n1", "node_id": "n-id",
          "node_address": "10.0.0.1", "node_datacenter": "dc1", "node_tagged_addresses": {}, "node_meta": {},
          "cts_user_defined_meta": {"k": "x"}}}""")));
    }

    @Test
    void onlyWhatTheModuleGetsMovesTheDigest() {
        Function<String, String> digest = answer -> {
            answers.put("/v1/health/service/web?passing=1", answer);
            return inputs("\"condition\": {\"services\": {\"names\": [\"web\"]}}")
                    .digest();
        };

        assertThat(digest.apply(WEB.formatted(1, "[\"b\", \"a\"]", 1)))
                .isEqualTo(digest.apply(WEB.formatted(2, "[\"a\", \"b\"]", 9)))
                .isNotEqualTo(digest.apply(WEB.formatted(1, "[\"a\"]", 1)));
    }

    @Test
    void aFilterOnChecksLiftsPassingOnlyAndStaysOneParameter() {
        answers.put("/v1/catalog/services", "{\"my-web\": [], \"db\": []}");
        answers.put(
                "/v1/health/service/my-web?filter=Checks.Status%20%21%3D%20%22a%26b%22", WEB.formatted(1, "null", 1));

        Inputs inputs = inputs("""
        "condition": {"services": {"regexp": "web", "filter": "Checks.Status != \\"a&b\\""}}""");

        assertThat(inputs.variables().get("services")).hasSize(1);
    }

    @Test
    void tagsAndModuleInputsReachTheModuleButTriggerNothing() {
        String task = """
        "condition": {"catalog_services": {"regexp": "^w"}}, "module_input": {"consul_kv": {"path": "a b/", "recurse": true}}""";
        answers.put("/v1/catalog/services", "{\"web\": [\"x\"]}");
        String before = inputs(task).digest();
        answers.put("/v1/catalog/services", "{\"web\": [\"y\", \"x\"], \"db\": []}");
        answers.put(
                "/v1/kv/a%20b/?recurse=1",
                "[{\"Key\": \"a b/\", \"Value\": null}, {\"Key\": \"a b/c\", \"Value\": \"IiR7eH0i\"}]");

        assertThat(inputs(task).digest()).isEqualTo(before);
        assertThat(inputs(task).variables())
                .isEqualTo(Map.of(
                        "services",
                        json("{}"),
                        "catalog_services",
                        json("{\"web\": [\"x\", \"y\"]}"),
                        "consul_kv",
                        json("{\"a b/\": \"\", \"a b/c\": \"\\\"${x}\\\"\"}")));
    }

    @Test
    void aConditionMayKeepItsValuesFromTheModule() {
        Inputs inputs = inputs("\"condition\": {\"consul_kv\": {\"path\": \"k\", \"use_as_module_input\": false}}");

        assertThat(inputs.variables()).containsOnlyKeys("services");
    }

    private Inputs inputs(String fields) {
        TaskSpec spec = Json.read("{\"name\": \"t\", \"module\": \"./m\", " + fields + "}", TaskSpec.class);
        return new Inputs(new TaskSource(spec, List.of(), null), null, query -> {
            assertThat(answers).containsKey(query.path());
            return json(answers.get(query.path()));
        });
    }

    private static JsonNode json(String text) {
        return Json.read(text, JsonNode.class);
    }
}

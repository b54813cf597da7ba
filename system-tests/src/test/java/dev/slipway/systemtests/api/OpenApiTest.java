package dev.slipway.systemtests.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** Uses the API through a {@link Client}, which fails at any answer that the OpenAPI document does not describe. */
@SystemTest
final class OpenApiTest {
    private static final String TWO = """
            resource "terraform_data" "a" {
              count = 2
              input = { n = count.index }
            }
            output "plain" { value = terraform_data.a[*].output }
            output "hidden" {
              value     = "x"
              sensitive = true
            }
            """;

    @Test
    void theDocumentIsWholeAndInSnakeCase(LocalInstance server) throws Exception {
        JsonNode document = Json.read(
                server.api().sendBare("GET", "/q/openapi?format=json", "").body(), JsonNode.class);

        assertThat(document.path("openapi").asText()).startsWith("3.1");
        assertThat(document.path("paths").fieldNames()).toIterable().noneMatch(path -> path.startsWith("/internal"));
        assertThat(document.findValuesAsText("$ref"))
                .isNotEmpty()
                .allSatisfy(
                        target -> assertThat(document.at(target.substring(1)).isObject())
                                .as(target)
                                .isTrue());
        assertThat(document.findValuesAsText("operationId")).isNotEmpty().doesNotHaveDuplicates();
        assertThat(document.at("/components/schemas").findValues("properties"))
                .isNotEmpty()
                .allSatisfy(fields ->
                        assertThat(fields.fieldNames()).toIterable().allMatch(name -> name.matches("[a-z][a-z0-9_]*")));
        assertThat(document.at("/paths/~1v1~1health/get/security")).hasToString("[]");
        assertThat(document.at("/security")).hasToString("[{\"bearer\":[]}]");
    }

    @Test
    void aRunThatDiffersFromItsSchemaIsNoticed(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        Client.Answer run = client.await(client.start(lab.stack(server).name(), "plan", TWO));
        JsonNode schema = Json.MAPPER.createObjectNode().put("$ref", "#/components/schemas/RunView");

        for (Consumer<ObjectNode> damage : List.<Consumer<ObjectNode>>of(
                json -> json.remove("ended_at"),
                json -> json.putNull("stack"),
                json -> json.put("status", "SUCCEEDED"),
                json -> json.put("created_at", "yesterday"),
                json -> json.put("createdAt", 1))) {
            ObjectNode damaged = (ObjectNode) run.json();
            damage.accept(damaged);
            assertThat(client.faults(schema, damaged)).as("%s", damaged).isNotEmpty();
        }
    }

    @Test
    void runsStacksAndStatesAreAsDescribed(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String stack = "/v1/stacks/" + lab.stack(server).name();
        byte[] form = Client.form("{\"action\": \"apply\"}", Client.archive(Map.of("main.tf", TWO)));

        String run = "/v1/runs/"
                + client.post(stack + "/runs", form, "Content-Type", Client.FORM)
                        .is(202)
                        .at("/id");
        assertThat(client.await(run).at("/status")).isEqualTo("awaiting_approval");
        client.get(run + "/plan").is(200);
        client.get(run + "/junit").is(409);
        client.post(run + "/approve", "").is(200);
        assertThat(client.await(run).at("/status")).isEqualTo("succeeded");
        client.post(run + "/cancel", "").is(409);
        client.get(run + "/callback").is(404);
        client.get(run + "/steps/" + client.get(run + "/steps").is(200).at("/items/0/id"))
                .is(200);
        for (String path : List.of(
                run + "/logs",
                run + "/events",
                run + "/junit",
                "/v1/runs",
                "/v1/stacks",
                stack,
                stack + "/outputs",
                stack + "/state/object?address=terraform_data.a%5B0%5D")) {
            client.get(path).is(200);
        }

        String services = "/v1/runs/"
                + client.post(stack + "/services/list", Map.of()).is(202).at("/id");
        client.await(services);
        client.get(services + "/services").is(200);
        for (String list : List.of(run + "/steps", stack + "/runs", stack + "/state/addresses")) {
            assertThat(walk(client, list))
                    .hasSize(2)
                    .containsExactlyElementsOf(client.get(list).json().path("items"));
        }

        client.send(
                        "PUT",
                        stack + "/state",
                        client.get(stack + "/state").is(200).text())
                .is(200);
        client.post(stack + "/state/taint", Map.of("address", "terraform_data.a[0]"))
                .is(200);
        client.post(stack + "/state/untaint", Map.of("address", "terraform_data.a[0]"))
                .is(200);
        client.post(stack + "/state/move", Map.of("from", "terraform_data.a", "to", "terraform_data.b"))
                .is(200);
        client.post(stack + "/state/remove", Map.of("addresses", List.of("terraform_data.b[1]")))
                .is(200);

        String unwanted = "/v1/runs/"
                + client.post(stack + "/runs", Map.of("action", "destroy"))
                        .is(202)
                        .at("/id");
        client.post(unwanted + "/cancel", "").is(200);
        assertThat(client.await(unwanted).at("/status")).isEqualTo("cancelled");
        client.get(stack, "Authorization", "Bearer wrong").is(401);
    }

    @Test
    void aFailureAndItsResumeAreAsDescribed(Lab lab, LocalInstance server) throws Exception {
        Client client = new Client(server);
        String run = client.start(lab.stack(server).name(), "apply", """
                resource "terraform_data" "a" {
                  connection {
                    host     = "127.0.0.1"
                    port     = %d
                    password = "unused"
                    agent    = false
                    timeout  = "1ms"
                  }
                  provisioner "remote-exec" { inline = ["true"] }
                }
                """.formatted(lab.closedPort()));

        assertThat(client.await(run).at("/error/code")).isEqualTo("step_failed");
        assertThat(client.get(run + "/steps?status=failed").json().path("items"))
                .hasSize(1);
        client.get(run + "/events").is(200);
        client.get(run + "/plan").is(200);
        assertThat(client.await("/v1/runs/"
                                + client.post(run + "/resume", Map.of()).is(202).at("/id"))
                        .at("/resumes"))
                .isEqualTo(run.substring("/v1/runs/".length()));
    }

    @Test
    void tasksAreAsDescribed(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED + Sync.task("listed-a", "quiet") + Sync.task("listed-b", "quiet"));
        sync.start();
        sync.awaitSuccess("listed-a", 1);
        sync.awaitSuccess("listed-b", 1);
        Client client = new Client(server);

        String firing = "/v1/task-runs/"
                + client.get("/v1/tasks/listed-a/events").is(200).at("/items/0/id");
        for (String path : List.of(
                "/v1/health",
                "/v1/status",
                "/v1/status/tasks?include=events",
                "/v1/status/tasks/listed-a",
                "/v1/tasks/listed-a",
                "/v1/task-setup",
                firing)) {
            client.get(path).is(200);
        }
        assertThat(client.get("/v1/task-runs?limit=1").json().path("items")).hasSize(1);
        assertThat(client.get("/v1/tasks").json().has("next")).isFalse();
        assertThat(client.get("/v1/tasks?limit=1").at("/next")).isEqualTo("listed-a");
        assertThat(client.get("/v1/tasks?limit=1&cursor=listed-a").json().findValuesAsText("name"))
                .containsExactly("listed-b");
        assertThat(client.get("/v1/status/tasks?limit=1&cursor=listed-a").json().fieldNames())
                .toIterable()
                .containsExactly("listed-b");

        JsonNode task = client.get("/v1/tasks/listed-b").json().get("task");
        client.send("PUT", "/v1/tasks/listed-b?run=inspect", Map.of("task", task))
                .is(200);
        client.post("/v1/tasks", Map.of("task", task)).is(400);
        client.send("PATCH", "/v1/tasks/listed-b", Map.of("enabled", false)).is(200);
        client.send("DELETE", "/v1/tasks/listed-b", "").is(202);
        client.post("/v1/hooks/listed-a", "{}").is(401);
        client.post("/v1/bundles", Client.archive(Map.of("main.tf", TWO)), "Content-Type", "application/gzip")
                .is(201);
    }

    @Test
    void tokensAndExecutorsAreAsDescribed(LocalInstance server) throws Exception {
        Client client = new Client(server);
        Client.Answer token =
                client.post("/v1/tokens", Map.of("role", "viewer")).is(201);

        client.get("/v1/audit", "Authorization", "Bearer " + token.at("/token")).is(403);
        client.post("/v1/session", Map.of("token", token.at("/token")), "Content-Type", "application/json")
                .is(200);
        client.post("/v1/session/links", "").is(201);
        for (String path : List.of("/v1/tokens", "/v1/session", "/v1/audit", "/v1/executors")) {
            client.get(path).is(200);
        }
        client.send("DELETE", "/v1/tokens/" + token.at("/id"), "").is(200);
        client.post("/v1/session", Map.of("token", token.at("/token")), "Content-Type", "application/json")
                .is(401);
    }

    /** The items of a list, fetched one at a time. */
    private static List<JsonNode> walk(Client client, String list) throws Exception {
        List<JsonNode> items = new ArrayList<>();
        for (String query = "?limit=1"; query != null && items.size() < 10; ) {
            JsonNode page = client.get(list + query).is(200).json();
            page.path("items").forEach(items::add);
            query = page.path("next").isNull()
                    ? null
                    : "?limit=1&cursor=" + page.path("next").asText();
        }
        return items;
    }
}

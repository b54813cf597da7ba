package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The routes and commands of Consul-Terraform-Sync. */
@SystemTest
final class TaskApiTest {
    private static final String TASK = """
      task {
        name      = "made"
        module    = "./inputs"
        variables = { word = "%s" }
        condition "services" { names = ["made"] }
      }
      """;

    @Test
    void aTaskIsCreatedDisabledUpdatedAndDestroyedByCommands(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED);
        sync.start();
        Path file = Files.writeString(sync.directory().resolve("made.hcl"), TASK.formatted("one"));

        sync.cli()
                .run("task", "create", "-task-file", "made.hcl", "-auto-approve")
                .succeeded();
        assertThat(sync.read("made", "inputs.json")).contains("\"word\":\"one\"");
        assertThat(sync.health("made")).isEqualTo("successful");

        sync.cli().run("task", "disable", "made").succeeded();
        sync.register("made", "m1");
        assertThat(json(server.api().send("PATCH", "/v1/tasks/made?run=inspect", "{\"enabled\": true}"), 200)
                        .at("/inspect/changes_present")
                        .asBoolean())
                .isTrue();
        assertThat(sync.open("/v1/status").at("/task_summary/enabled/false").asInt())
                .isEqualTo(1);
        sync.cli().run("task", "enable", "-auto-approve", "made").succeeded();
        assertThat(sync.read("made", "inputs.json")).contains("m1");

        Files.writeString(file, TASK.formatted("two"));
        sync.cli()
                .run("task", "update", "-task-file", "made.hcl", "-auto-approve")
                .succeeded();
        sync.awaitText("made", "inputs.json", "\"word\":\"two\"");
        sync.awaitSuccess("made", 3);
        JsonNode page = json(server.api().send("GET", "/v1/tasks/made/events?limit=2", ""), 200);
        assertThat(json(
                                server.api()
                                        .send(
                                                "GET",
                                                "/v1/tasks/made/events?cursor="
                                                        + page.path("next").asText(),
                                                ""),
                                200)
                        .path("items"))
                .hasSize(1);

        sync.cli().run("task", "delete", "-destroy", "-auto-approve", "made").succeeded();
        assertThat(sync.file("made", "inputs.json")).doesNotExist();
        assertThat(server.api().send("GET", "/v1/tasks/made", "").statusCode()).isEqualTo(404);
    }

    @Test
    void theRoutesAnswerWithTheCodesThatClientsExpect(Lab lab, LocalInstance server) throws Exception {
        Sync sync = Sync.of(lab, server).configure("driver \"terraform\" {}\n");
        sync.start();
        Api api = server.api();
        String task =
                "{\"task\": {\"name\": \"posted\", \"module\": \"./quiet\", \"condition\": {\"services\": {\"names\": [\"web\"]}}}}";

        JsonNode created = json(api.send("POST", "/v1/tasks", task), 201);
        assertThat(created.path("request_id").asText()).isNotEmpty();
        assertThat(created.at("/task/buffer_period")).hasToString("{\"enabled\":true,\"min\":\"5s\",\"max\":\"20s\"}");
        assertThat(sync.open("/v1/status/tasks/posted?status=CRITICAL&include=events"))
                .hasToString("""
        {"posted":{"task_name":"posted","status":"unknown","enabled":true,"events_url":"","providers":[],"services":[]}}""");
        assertThat(sync.open("/v1/status/tasks?status=critical")).isEmpty();
        assertThat(sync.open("/v1/health")).hasToString("{}");

        assertThat(json(api.send("POST", "/v1/tasks", task), 400)
                        .at("/error/message")
                        .asText())
                .contains("already exists");
        assertThat(json(api.send("POST", "/v1/tasks", "{\"task\": {\"name\": \"x\"}}"), 400)
                        .at("/error/message")
                        .asText())
                .contains("task.module");
        json(api.send("POST", "/v1/tasks", task.replace("posted", "not a name")), 500);
        json(api.send("POST", "/v1/tasks", task.replace("names", "nmes")), 400);
        json(api.send("POST", "/v1/tasks?run=later", task), 400);
        json(api.send("PATCH", "/v1/tasks/posted", "{}"), 400);
        json(api.send("PATCH", "/v1/tasks/absent", "{\"enabled\": true}"), 404);
        assertThat(json(api.send("PATCH", "/v1/tasks/posted", "{\"enabled\": false}"), 200))
                .isEmpty();
        json(api.send("GET", "/v1/status/tasks/absent", ""), 404);
        json(api.send("GET", "/v1/status/tasks?status=unknown&status=errored", ""), 400);
        json(api.send("GET", "/v1/status/tasks?include=all", ""), 400);
        json(api.send("POST", "/v1/status", "{}"), 405);
        json(api.send("GET", "/v1/status/cluster", ""), 405);
        json(api.sendBare("GET", "/v1/tasks", ""), 401);
        json(api.sendBare("DELETE", "/v1/tasks/posted", ""), 401);
        json(api.send("DELETE", "/v1/tasks/posted", ""), 202);
        json(api.send("DELETE", "/v1/tasks/posted", ""), 404);
    }

    private static JsonNode json(HttpResponse<String> answer, int status) {
        assertThat(answer.statusCode()).as(answer.body()).isEqualTo(status);
        return Json.read(answer.body(), JsonNode.class);
    }
}

package dev.slipway.cli;

import static dev.slipway.cli.testing.ScriptedServer.cutAfter;
import static dev.slipway.cli.testing.ScriptedServer.error;
import static dev.slipway.cli.testing.ScriptedServer.json;
import static dev.slipway.cli.testing.ScriptedServer.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.RunningHome;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.Tasks;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.api.StoredBundle;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.contracts.tasks.TaskRequest;
import dev.slipway.contracts.tasks.TaskResponse;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The {@code task} commands. */
class TaskCommandsTest extends ScriptedCommands {
    private static final String CREATE = "POST /v1/tasks";
    private static final String UPDATE = "PUT /v1/tasks/a";
    private static final String PATCH = "PATCH /v1/tasks/a";
    private static final String DELETE = "DELETE /v1/tasks/a";
    private static final String HISTORY = "GET /v1/tasks/a/events";
    private static final ScriptedServer.Answer TASK = json(new TaskResponse("q", Tasks.spec("a", true), null));

    @BeforeEach
    void script() throws IOException {
        Files.writeString(directory.resolve("task.hcl"), """
                task {
                  name   = "a"
                  module = "./module"
                  condition "schedule" { cron = "@daily" }
                }
                """);
        Files.writeString(
                Files.createDirectory(directory.resolve("module")).resolve("main.tf"), "variable \"services\" {}\n");
        server.on("GET /v1/task-setup", json(Tasks.setup(directory)));
        server.on("POST /v1/bundles", json(new StoredBundle("b1")));
        server.on("GET /v1/tasks/a", TASK);
        server.on(PATCH, text(200, "{}"));
    }

    @Test
    void createPlansAsksAndApplies() {
        server.on(CREATE, planned(true), TASK);
        shell.typing("yes\n");
        assertThat(run("task create -task-file task.hcl")).isZero();
        assertThat(queries(CREATE)).containsExactly("run=inspect", "run=now");
        TaskRequest sent = Json.read(server.seen(CREATE).getLast().body(), TaskRequest.class);
        assertThat(sent.placement().bundle()).isEqualTo("b1");
        assertThat(sent.placement().moduleDirectory())
                .isEqualTo(directory.resolve("module").toString());
        assertThat(shell.out()).containsSubsequence("the plan", "Task 'a' created");
        assertThat(directory.resolve("work"))
                .as("a directory of another machine")
                .doesNotExist();
    }

    @Test
    void theLocalServersTaskHasItsFilesWrittenOnlyOnceItIsApproved() throws IOException {
        server.on(CREATE, planned(true), planned(true), TASK);
        try (var unused = runningHome()) {
            shell.typing("no\n");
            assertThat(run("task create -task-file task.hcl")).isZero();
            assertThat(queries(CREATE)).containsExactly("run=inspect");
            assertThat(directory.resolve("work")).doesNotExist();

            assertThat(run("task create -auto-approve -task-file task.hcl")).isZero();
            assertThat(directory.resolve("work/a/main.tf")).content().contains("source = \"../../module\"");
        }
    }

    @Test
    void theEndOfTheInputIsAnError() {
        server.on(CREATE, planned(true));
        assertThat(run("task create -task-file task.hcl")).isEqualTo(11);
        assertThat(shell.err()).contains("-auto-approve");
        assertThat(queries(CREATE)).containsExactly("run=inspect");
    }

    @Test
    void createNeedsAConfigurationOnTheServer() {
        server.on("GET /v1/task-setup", error(404, "None."));
        assertThat(run("task create -task-file task.hcl")).isEqualTo(11);
        assertThat(shell.err()).contains("slipway start -config-file");
    }

    @Test
    void aRepeatedCreateIsNotADuplicate() {
        server.on(CREATE, planned(true), cutAfter("{"), error(400, "The task exists."));
        assertThat(run("task create -auto-approve -task-file task.hcl")).isZero();
        assertThat(shell.err()).doesNotContain("exists");
    }

    @Test
    void aRepeatedCreateThatLeavesNoTaskHasFailed() {
        server.on(CREATE, planned(true), cutAfter("{"), error(500, "The apply failed."));
        server.on("GET /v1/tasks/a", error(404, "No such task."));
        assertThat(run("task create -auto-approve -task-file task.hcl")).isEqualTo(11);
        assertThat(shell.err()).contains("The apply failed.");
    }

    @Test
    void aNameThatAnotherHasTakenMeanwhileIsRefused() {
        server.on(CREATE, planned(true), error(400, "The task exists."));
        assertThat(run("task create -auto-approve -task-file task.hcl")).isEqualTo(11);
        assertThat(shell.err()).contains("The task exists.");
    }

    @Test
    void updateRunsOnlyForChanges() {
        server.on(UPDATE, planned(false), TASK, planned(true), TASK);
        assertThat(run("task update -task-file task.hcl")).isZero();
        assertThat(run("task update -auto-approve -task-file task.hcl")).isZero();
        assertThat(queries(UPDATE)).containsExactly("run=inspect", null, "run=inspect", "run=now");
    }

    @ParameterizedTest
    @CsvSource({"false, '', 2,", "true, yes, 2, run=now", "true, no, 1, run=inspect"})
    void enableAsksAndRunsOnlyForChanges(boolean changes, String answer, int requests, String last) {
        server.on(
                PATCH,
                json(new TaskResponse.Patched(new TaskResponse.Inspection(changes, "the plan", "r1"))),
                text(200, "{}"));
        shell.typing(answer + "\n");
        assertThat(run("task enable a")).isZero();
        assertThat(queries(PATCH)).hasSize(requests).last().isEqualTo(last);
        assertThat(server.seen(PATCH)).extracting(ScriptedServer.Seen::body).containsOnly("{\"enabled\":true}");
    }

    @Test
    void disableWaitsForABusyServerAndPassesARefusalOn() {
        server.on(PATCH, error(503, "Busy."), text(200, "{}"), error(404, "There is no task a."));
        assertThat(run("task disable a")).isZero();
        assertThat(server.seen(PATCH).getLast().body()).isEqualTo("{\"enabled\":false}");
        assertThat(server.seen(PATCH).getLast().header("Authorization")).isEqualTo("Bearer token");
        assertThat(run("task disable a")).isEqualTo(11);
        assertThat(shell.err()).contains("There is no task a.");
    }

    @Test
    void aRepeatedDeleteIsNotAMissingTask() {
        server.on(DELETE, cutAfter("{"), error(404, "There is no task a."));
        assertThat(run("task delete -auto-approve a")).isZero();
        assertThat(server.seen(DELETE)).hasSize(2);
        assertThat(run("task delete -auto-approve b")).isEqualTo(11);
    }

    @Test
    void deleteWaitsForTheDestroy() {
        server.on(DELETE, json(new TaskResponse.Deleted("q", "f-a")));
        server.on(
                "GET /v1/task-runs/f-a",
                json(Tasks.begun("a")),
                json(Tasks.ended("a", Firing.Purpose.DESTROY, ApiError.of("failed", "It is in use."))),
                json(Tasks.ended("a", Firing.Purpose.DESTROY, null)));
        shell.typing("yes\n");
        assertThat(run("task delete -destroy a")).isEqualTo(11);
        assertThat(shell.err())
                .contains("Destroy every resource", "stays, disabled", "It is in use.", "slipway show r-a");
        assertThat(run("task delete -destroy a")).isZero();
        assertThat(queries(DELETE)).containsOnly("destroy=true");
    }

    @Test
    void listAndEventsAreTables() {
        server.on(
                "GET /v1/tasks",
                json(new TaskResponse.All("q", List.of(Tasks.spec("b", false), Tasks.spec("a", true)))));
        server.on("GET /v1/status/tasks", text(200, "{\"a\": {\"task_name\": \"a\", \"status\": \"critical\"}}"));
        server.on(HISTORY, events(Tasks.failed("a", "failed", "No\nspace."), Tasks.applied("a")));
        assertThat(run("task list")).isZero();
        assertThat(run("task events -limit 2 a")).isZero();
        assertThat(shell.out().replaceAll(" +", " "))
                .containsSubsequence(
                        "a yes critical schedule ./module\nb no unknown",
                        "2.0s start failed 1 r-a No space.\n",
                        "succeeded 1 r-a\n");
        assertThat(queries(HISTORY)).containsExactly("limit=2");
    }

    @ParameterizedTest
    @CsvSource({
        "task, 13, needs a command",
        "task enabel a, 13, enable",
        "task create, 13, -task-file",
        "task enable, 13, 0 arguments",
        "task delete a b, 13, 2 arguments",
        "task disable -auto-approve a, 14, no flag -auto-approve",
        "task disable -ssl-verify=perhaps a, 14, perhaps",
        "task disable -port x a, 14, -port",
        "task create -task-file none.hcl, 11, none.hcl",
        "task disable -http-addr localhost:1 a, 11, -http-addr must be an http or https address",
        "task disable -client-cert a.pem a, 11, -client-key",
        "task disable -ca-cert task.hcl a, 11, holds no certificate",
        "task disable -ca-path none a, 11, does not exist"
    })
    void mistakesHaveTheirOwnStatuses(String command, int status, String message) {
        assertThat(run(command)).isEqualTo(status);
        assertThat(shell.err()).contains(message);
        assertThat(server.seen(PATCH)).isEmpty();
    }

    @Test
    void theFlagsComeBeforeTheVariables() {
        try (ScriptedServer other = new ScriptedServer()) {
            other.on(PATCH, text(200, "{}"));
            shell.with("CTS_ADDRESS", other.address());
            assertThat(run("task disable a")).isZero();
            assertThat(run("task disable -ssl-verify=0 -http-addr " + server.address() + " a"))
                    .isZero();
            assertThat(run("task disable -port " + URI.create(server.address()).getPort() + " a"))
                    .isZero();
            assertThat(other.seen(PATCH)).hasSize(1);
            assertThat(server.seen(PATCH)).hasSize(2);
            assertThat(shell.err()).contains("-port is deprecated");
        }
    }

    @Test
    void theHomesTokenGoesOnlyToItsOwnServer() throws IOException {
        try (var unused = runningHome();
                ScriptedServer other = new ScriptedServer()) {
            other.on(PATCH, text(401, ""));
            assertThat(run("task disable -port " + URI.create(server.address()).getPort() + " a"))
                    .isZero();
            assertThat(server.seen(PATCH).getLast().header("Authorization")).isEqualTo("Bearer " + RunningHome.TOKEN);
            assertThat(run("task disable -http-addr " + other.address() + " a")).isEqualTo(11);
            assertThat(other.seen(PATCH).getLast().header("Authorization")).isEmpty();
            assertThat(shell.err()).contains("Set SLIPWAY_TOKEN");
        }
    }

    private List<String> queries(String route) {
        return server.seen(route).stream().map(ScriptedServer.Seen::query).toList();
    }

    private static ScriptedServer.Answer planned(boolean changes) {
        return json(new TaskResponse("q", null, new TaskResponse.Inspection(changes, "the plan", "r1")));
    }

    private static ScriptedServer.Answer events(Firing... firings) {
        return json(new Page<>(Stream.of(firings).map(TaskEvent::of).toList(), null));
    }
}

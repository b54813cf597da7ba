package dev.slipway.cli;

import static dev.slipway.cli.testing.ScriptedServer.error;
import static dev.slipway.cli.testing.ScriptedServer.json;
import static dev.slipway.cli.testing.ScriptedServer.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.cli.testing.Plans;
import dev.slipway.cli.testing.ScriptedServer;
import dev.slipway.cli.testing.Tasks;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Trial;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code start -once} and {@code start -inspect}, and what all modes do with a configuration. */
class OnceAndInspectTest extends ScriptedStart {
    private static final String TRIAL = "POST /v1/task-runs";
    private static final String A = "GET /v1/task-runs/f-a";
    private static final String B = "GET /v1/task-runs/f-b";
    private static final String CANCEL_A = "POST /v1/task-runs/f-a/cancel";

    @BeforeEach
    void script() {
        server.on(TRIAL, json(Tasks.begun("a")), json(Tasks.begun("b")));
        server.on(A, json(Tasks.applied("a")));
        server.on(B, json(Tasks.applied("b")));
        server.on(
                "GET /v1/runs/r-a/plan",
                json(new PlanView(
                        new ChangeCounts(1, 0, 0, 0),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of(),
                        "The program's plan\n")));
        server.on("GET /v1/runs/r-b/plan", json(Plans.of(Plans.change("x.y", ChangeAction.CREATE))));
    }

    @Test
    void onceAppliesTheEnabledTasksInOrder() throws IOException {
        configure(task("c", "enabled = false"));
        assertThat(run(START + " -once")).isZero();
        assertThat(trials()).extracting(trial -> trial.task().spec().name()).containsExactly("a", "b");
        assertThat(trials()).allSatisfy(trial -> {
            assertThat(trial.purpose()).isEqualTo(Firing.Purpose.APPLY);
            assertThat(trial.task().placement().bundle()).isEqualTo("b1");
            assertThat(trial.setup().caller().environment()).isEmpty();
        });
        assertThat(shell.err())
                .containsPattern(
                        "(?m)^\\d{4}-\\S+ \\[INFO]  slipway: task completed: task_name=a trigger=start run_id=r-a duration=2.0s$")
                .contains("all tasks completed once");
        assertThat(shell.out()).isEmpty();
        assertThat(directory.resolve("work/a/main.tf")).content().contains("module \"a\"");
        assertThat(consul.seen("PUT /v1/agent/service/register")).isEmpty();
    }

    @Test
    void theLocalServerGetsTheEnvironmentAndNoBundleForTerraform() throws IOException {
        try (var unused = runningHome()) {
            assertThat(run(START + " -once")).isZero();
        }
        assertThat(server.seen(UPLOAD)).isEmpty();
        assertThat(trials().getFirst().setup().caller().environment()).containsKey("SLIPWAY_HOME");
        assertThat(directory.resolve("work")).doesNotExist();
    }

    @Test
    void aFailureLetsTheOthersRun() {
        server.on(A, json(Tasks.failed("a", "failed", "No space.\n\u001b[2JAt all.")));
        assertThat(run(START + " -once")).isEqualTo(11);
        assertThat(shell.err())
                .containsSubsequence(
                        "[ERROR] slipway: task failed: task_name=a",
                        "\n  error=\n  | No space.\n  | At all.\n",
                        "task completed: task_name=b",
                        "failed=a");
    }

    @Test
    void soDoesARefusal() {
        server.on(TRIAL, error(422, "Local work is off."), json(Tasks.begun("b")));
        assertThat(run(START + " -once")).isEqualTo(11);
        assertThat(shell.err()).containsSubsequence("error=\"Local work is off.\"", "task completed: task_name=b");
    }

    @Test
    void aMissingTerraformHasAStatusOfItsOwn() {
        server.on(A, json(Tasks.failed("a", "terraform_missing", "Install it.")));
        assertThat(run(START + " -once")).isEqualTo(16);
        assertThat(shell.err()).contains("Install it.");
        assertThat(trials()).hasSize(1);
    }

    @Test
    void aSignalCancelsTheRunAndStartsNoOther() throws InterruptedException {
        server.on(CANCEL_A, text(202, "{}"));
        server.on(A, exchange -> {
            server.await(CANCEL_A);
            json(Tasks.failed("a", "cancelled", "Cancelled.")).send(exchange);
        });
        CompletableFuture<Integer> status = begin(START + " -once");
        server.await(A);
        shell.signal("TERM");
        assertThat(status.join()).isZero();
        assertThat(shell.err()).contains("task cancelled").doesNotContain("all tasks");
        assertThat(trials()).hasSize(1);
    }

    @Test
    void aSecondSignalLeavesAtOnce() throws InterruptedException {
        server.on(CANCEL_A, text(202, "{}"));
        server.on(A, exchange -> server.await("never"));
        CompletableFuture<Integer> status = begin(START + " -once");
        server.await(A);
        shell.signal("INT");
        server.await(CANCEL_A);
        shell.signal("INT");
        assertThat(status.join()).isEqualTo(12);
    }

    @Test
    void inspectPrintsEachPlanAndWritesNothing() {
        assertThat(run(START + " -once -inspect")).isZero();
        assertThat(trials()).extracting(Trial::purpose).containsOnly(Firing.Purpose.PLAN);
        assertThat(shell.out())
                .startsWith("Task a:\n\nThe program's plan\n\nTask b:\n")
                .contains("Plan: 1 to add");
        assertThat(directory.resolve("work")).doesNotExist();
    }

    @Test
    void inspectTaskChoosesTasksInFlagOrder() {
        assertThat(run(START + " -inspect-task b -inspect-task a")).isZero();
        assertThat(trials()).extracting(trial -> trial.task().spec().name()).containsExactly("b", "a");
    }

    @Test
    void aBundleHasTheModuleAndTheFilesThatAVariableNamesAndNoOldValues() throws IOException {
        Files.writeString(
                directory.resolve("module/main.tf"),
                "variable \"services\" {}\nvariable \"key\" {}\noutput \"o\" { value = file(var.key) }\n");
        Path key = Files.writeString(directory.resolve("key"), "k");
        Path work = Files.createDirectories(directory.resolve("work/c"));
        Files.writeString(work.resolve("kept.txt"), "");
        Files.writeString(work.resolve("providers.auto.tfvars"), "password = \"old\"");
        configure("driver \"slipway\" {}\n" + task("c", "variables = { key = \"" + key + "\" }"));
        assertThat(run(START + " -inspect-task c")).isZero();
        assertThat(uploadedNames())
                .contains(
                        "main.tf",
                        "variables.tf",
                        "kept.txt",
                        ".slipway/outside" + key,
                        ".slipway/outside" + directory + "/module/main.tf")
                .doesNotContain("providers.auto.tfvars");
        assertThat(work.toFile().list()).containsExactlyInAnyOrder("kept.txt", "providers.auto.tfvars");
    }

    @Test
    void theSlipwayDriverWarnsOfTerraformsStateAndKeepsTheWayToIt() throws IOException {
        Path work = directory.resolve("work/a");
        Files.writeString(Files.createDirectories(work.resolve(".terraform")).resolve("environment"), "a");
        Files.writeString(work.resolve("main.tf"), "terraform {\n  backend \"consul\" {}\n}\n");
        configure("driver \"slipway\" {}\n");
        assertThat(run(START + " -once")).isZero();
        assertThat(run(START + " -once")).isZero();
        assertThat(shell.err())
                .contains("terraform state pull | slipway state push -stack task.a -")
                .doesNotContain("task.b");
        assertThat(work.resolve("main.tf.terraform")).content().contains("backend \"consul\"");
    }

    @Test
    void filesAndDirectoriesAreReadInFlagOrder() throws IOException {
        Files.writeString(
                Files.createDirectory(directory.resolve("more")).resolve("x.json"), "{\"id\": \"from-directory\"}");
        assertThat(run(START + " -config-dir more -once")).isZero();
        assertThat(trials().getLast().setup().owner()).startsWith("from-directory:");
        assertThat(run("--config-dir=more -config-file sync.hcl -once")).isZero();
        assertThat(trials().getLast().setup().owner()).startsWith("cts-1:");
        assertThat(shell.err()).contains("leaving the command out is deprecated");
    }

    @Test
    void templatesAreFilledIn() throws IOException {
        consul.on("GET /v1/kv/db/user", exchange -> {
            exchange.getResponseHeaders().add("X-Consul-Index", "1");
            text(200, "[{\"Value\": \"YW5u\"}]").send(exchange);
        });
        consul.on("GET /v1/kv1/db", text(200, "{\"data\": {\"word\": \"hidden\"}}"));
        shell.with("REGION", "north")
                .with("VAULT_ADDR", consul.address())
                .with("VAULT_TOKEN", "t")
                .with("VAULT_NAMESPACE", "team");
        configure("""
                terraform_provider "p" {
                  login = "{{ key \\"db/user\\" }}:{{ with secret \\"kv1/db\\" }}{{ .Data.word }}{{ end }}@{{ env \\"REGION\\" }}"
                }
                """);
        assertThat(run(START + " -once")).isZero();
        assertThat(trials().getFirst()
                        .setup()
                        .providers()
                        .getFirst()
                        .arguments()
                        .get("login")
                        .asText())
                .isEqualTo("ann:hidden@north");
        assertThat(consul.seen("GET /v1/kv1/db").getFirst().header("X-vault-namespace"))
                .isEqualTo("team");

        consul.on("GET /v1/kv/db/user", text(403, "Permission denied"));
        assertThat(run(START + " -once")).isEqualTo(11);
        assertThat(shell.err())
                .contains("Cannot read the key db/user", "denies the token")
                .doesNotContain("hidden");
    }

    @Test
    void theLevelHidesLinesButNotTheProgramsOutput() throws IOException {
        server.on("GET /v1/runs/r-a/logs", text(200, "terraform: Apply complete!\n"));
        configure("log_level = \"warn\"\ndriver \"terraform\" { log = true }\n");
        assertThat(run(START + " -once")).isZero();
        assertThat(shell.err())
                .contains(
                        "terraform: Apply complete!\n",
                        "[WARN]  slipway: the output of a run could not be read: run_id=r-b")
                .doesNotContain("[INFO]");
    }

    @Test
    void syslogGetsTheSameLinesThroughLogger() throws IOException {
        Path bin = Files.createDirectory(directory.resolve("bin"));
        configure("syslog {\n facility = \"LOCAL3\"\n name = \"my sync\"\n}\n");
        shell.with("PATH", bin.toString())
                .with("SYSLOG_FILE", directory.resolve("syslog").toString());
        assertThat(run(START + " -once")).isEqualTo(15);
        assertThat(shell.err()).contains("logger, which is not on the PATH");

        Files.writeString(bin.resolve("logger"), "#!/bin/sh\n{ printf '<%s>' \"$@\"; /bin/cat; } >\"$SYSLOG_FILE\"\n");
        Files.setPosixFilePermissions(bin.resolve("logger"), PosixFilePermissions.fromString("rwx------"));
        assertThat(run(START + " -once")).isZero();
        assertThat(directory.resolve("syslog"))
                .content()
                .startsWith("<-t><my sync><-p><local3.notice>")
                .contains("task completed: task_name=a")
                .endsWith("all tasks completed once\n");
    }

    @ParameterizedTest
    @CsvSource({
        "start -once, 13, need a configuration",
        "start -config-file, 14, -config-file",
        "start -config-file sync.hcl -anonymous-role root, 14, 'viewer, operator, admin'",
        "start -config-file none.hcl, 15, none.hcl",
        "start -config-file bad.hcl, 15, bad.hcl line 2",
        "start -config-file sync.hcl -inspect-task c, 15, no such task",
        "start -config-file sync.hcl -config-file tls.hcl, 15, tls.hcl line 2",
        "start -config-file sync.hcl -anonymous-role viewer, 11, SLIPWAY_GATEWAY_ANONYMOUS_ROLE"
    })
    void mistakesComeBeforeAnyRequest(String command, int status, String message) throws IOException {
        Files.writeString(directory.resolve("bad.hcl"), "\nconsul { token = \"s3cret\" adress = 1 }\n");
        Files.writeString(directory.resolve("tls.hcl"), "tls {\n cert = \"bad.hcl\"\n key = \"bad.hcl\"\n}\n");
        assertThat(run(command)).isEqualTo(status);
        assertThat(shell.err()).contains(message).doesNotContain("s3cret");
        assertThat(server.seen(UPLOAD)).isEmpty();
    }

    private List<Trial> trials() {
        return server.seen(TRIAL).stream()
                .map(ScriptedServer.Seen::body)
                .map(body -> Json.read(body, Trial.class))
                .toList();
    }

    private List<String> uploadedNames() throws IOException {
        List<String> names = new ArrayList<>();
        try (var archive = new TarArchiveInputStream(new GZIPInputStream(
                new ByteArrayInputStream(server.seen(UPLOAD).getFirst().bytes())))) {
            for (var entry = archive.getNextEntry(); entry != null; entry = archive.getNextEntry()) {
                names.add(entry.getName());
            }
        }
        return names;
    }
}

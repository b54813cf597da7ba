package dev.slipway.systemtests.operations;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepView;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Collector;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Scrape;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A local server that sends traces, logs JSON and prunes every second. */
@SystemTest
final class OperationsTest {
    private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String PIPELINE_SPAN = "00f067aa0ba902b7";

    private static Collector collector;
    private static LocalInstance server;

    @BeforeAll
    static void start() throws IOException {
        collector = new Collector();
        server = new LocalInstance("operations");
        server.cli()
                .with(collector.environment())
                .with(Map.of("SLIPWAY_LOG_FORMAT", "json", "SLIPWAY_STATE_PRUNE_INTERVAL", "1s"))
                .run("runs")
                .succeeded();
    }

    @AfterAll
    static void stop() throws IOException {
        try {
            server.close();
        } finally {
            collector.close();
        }
    }

    @Test
    void oneTraceLeadsFromTheRequestToTheSshStepAndTheLogNamesIt(Lab lab) throws Exception {
        Host host = lab.hosts(1).getFirst();
        Stack stack = lab.stack(server, "greeting").on(List.of(host));

        stack.cli()
                .with("TRACEPARENT", "00-" + TRACE + "-" + PIPELINE_SPAN + "-01")
                .run("apply", "-auto-approve")
                .succeeded();

        String run = stack.lastRun().id();
        StepView script = server.api().steps(run).getLast();
        Traces.assertWhole(collector, run, script.id(), PIPELINE_SPAN)
                .forEach(span -> assertThat(span.trace()).isEqualTo(TRACE));
        assertThat(logOf(run))
                .allSatisfy(
                        line -> assertThat(line.at("/mdc/trace_id").asText()).isEqualTo(TRACE))
                .anySatisfy(line -> {
                    assertThat(line.at("/mdc/step_id").asText()).isEqualTo(script.id());
                    assertThat(line.path("message").asText()).endsWith("succeeded");
                });
    }

    @Test
    void aTaskIsTracedAndEveryMetricThatIsNamedIsServed(Lab lab) throws Exception {
        Sync sync = Sync.of(lab, server).configure(task("traced"));
        sync.start();
        sync.awaitSuccess("traced", 1);

        String run = server.api().runs("task.traced").getFirst().id();
        assertThat(collector.awaitTrace(run, "run apply", "evaluate", "provider apply"))
                .extracting(Collector.Received::trace)
                .containsOnly(logOf(run).getFirst().at("/mdc/trace_id").asText());
        Scrape scrape = Scrape.of(server);
        assertThat(scrape.value("slipway_task_health{enabled=\"true\",status=\"successful\",task=\"traced\"}"))
                .isOne();
        assertThat(scrape.names())
                .containsAll(metricsIn("deploy/monitoring/alerts.yml"))
                .containsAll(metricsIn("deploy/monitoring/dashboard.json"));
        assertThat(metricsIn("docs/operations.md"))
                .containsExactlyInAnyOrderElementsOf(scrape.names().stream()
                        .filter(name -> name.startsWith("slipway_"))
                        .map(name -> name.replaceFirst("_(bucket|count|sum)$", ""))
                        .collect(toSet()));
        assertThat(server.api().sendBare("GET", "/q/metrics", "").statusCode()).isEqualTo(401);
        for (String probe : List.of("/q/health/live", "/q/health/ready")) {
            assertThat(server.api().sendBare("GET", probe, "").statusCode()).isEqualTo(200);
        }
    }

    @Test
    void oldRunsAndBundlesGoButNotWhatAStateAnOpenRunOrAResumeNeeds(Lab lab) throws Exception {
        Retention retention = new Retention(server);
        Path marks = lab.directory();
        Host host = lab.hosts(1).getFirst();
        Stack leaving = lab.stack(server, "farewell").on(List.of(host));
        leaving.apply().succeeded();
        String old = leaving.lastRun().id();
        // From here on, only the state names the bundle that has the script.
        Files.delete(leaving.directory().resolve("farewell.sh"));
        leaving.write("main.tf", "resource \"terraform_data\" \"other\" {}\n")
                .apply("-target", "terraform_data.other")
                .succeeded();

        String failed = retention.run("failed", "apply", """
                resource "terraform_data" "a" {
                  provisioner "local-exec" { command = "test -e '%s/fixed'" }
                }""".formatted(marks), RunStatus.FAILED);
        retention.run("failed", "plan", "# later", RunStatus.SUCCEEDED);
        String open = retention.unapproved("open", "resource \"terraform_data\" \"open\" {}");
        retention.run("applied", "apply", "resource \"terraform_data\" \"applied\" {}", RunStatus.SUCCEEDED);
        String intending =
                retention.run("intent", "apply", "resource \"terraform_data\" \"i\" {}", RunStatus.SUCCEEDED);
        retention.run("intent", "plan", "# later", RunStatus.SUCCEEDED);
        server.storage().execute("update batches set intent = 'x' where run = '" + intending + "'");
        List<String> before = retention.blobs();
        String spare = retention.run("applied", "plan", "# named by nothing else", RunStatus.SUCCEEDED);
        List<String> unused = new ArrayList<>(retention.blobs());
        unused.removeAll(before);
        String newest = retention.run("applied", "plan", "# later", RunStatus.SUCCEEDED);

        retention.ageEverything();
        String young = retention.run("young", "plan", "# young", RunStatus.SUCCEEDED);
        retention.run("young", "plan", "# later", RunStatus.SUCCEEDED);
        retention.awaitPruning();

        assertThat(retention.runs()).doesNotContain(old, spare).contains(failed, open, intending, newest, young);
        assertThat(server.api().send("GET", "/v1/runs/" + old, "").statusCode()).isEqualTo(404);
        assertThat(unused).hasSize(2).doesNotContainAnyElementsOf(retention.blobs());
        Files.createFile(marks.resolve("fixed"));
        retention.post("/v1/runs/" + failed + "/resume", "", RunStatus.SUCCEEDED);
        retention.post("/v1/runs/" + open + "/approve", "", RunStatus.SUCCEEDED);
        retention.post("/v1/stacks/applied/runs", "{\"action\": \"plan\"}", RunStatus.SUCCEEDED);
        leaving.apply().succeeded();
        assertThat(host.ledger()).containsExactly("farewell");
    }

    @Test
    @Tag("slow")
    void aTaskKeepsItsLastFiveEventsAndItsFiles(Lab lab) throws Exception {
        Retention retention = new Retention(server);
        Sync sync = Sync.of(lab, server).configure(task("pruned"));
        sync.start();
        sync.awaitSuccess("pruned", 1);
        for (int event = 2; event <= 7; event++) {
            sync.register("pruned", "instance-" + event);
            sync.awaitSuccess("pruned", event);
        }
        List<String> lastFive =
                sync.events("pruned").stream().limit(5).map(TaskEvent::id).toList();

        retention.ageEverything();
        retention.awaitPruning();

        assertThat(sync.events("pruned")).extracting(TaskEvent::id).isEqualTo(lastFive);
        assertThat(server.api().runs("task.pruned")).hasSize(5);
        sync.register("pruned", "last");
        sync.awaitSuccess("pruned", 6);
    }

    @Test
    void aBackupRestoredIntoAnEmptyHomeHasEverything(Lab lab) throws Exception {
        Sync sync = Sync.of(lab, server).configure(task("kept"));
        sync.start();
        sync.awaitSuccess("kept", 1);
        Stack stack = lab.stack(server, "greeting").on(lab.hosts(1));
        stack.apply().succeeded();
        RunView run = stack.lastRun();
        String token = server.cli()
                .run("token", "create", "-role", "viewer")
                .succeeded()
                .out()
                .strip();
        new Retention(server).awaitPruning();
        Path file = lab.directory().resolve("my backup");

        server.cli().run("backup", file.toString()).succeeded();
        LocalInstance restored = lab.closeLater(new LocalInstance("restored"));
        restored.cli().run("restore", file.toString()).succeeded();

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
        assertThat(restored.cli().run("logs", run.id()).succeeded().out()).contains("created HELLO");
        assertThat(restored.api()
                        .sendBare("GET", "/q/metrics", "", "Authorization", "Bearer " + token)
                        .statusCode())
                .isEqualTo(200);
        assertThat(restored.token()).isEqualTo(server.token());
        for (String path : List.of(
                "/v1/stacks?limit=1000",
                "/v1/runs?limit=1000",
                "/v1/stacks/" + stack.name() + "/state",
                "/v1/runs/" + run.id() + "/plan",
                "/v1/runs/" + run.id() + "/steps",
                "/v1/status/tasks?include=events")) {
            assertThat(Json.read(restored.api().text(path), JsonNode.class))
                    .isEqualTo(Json.read(server.api().text(path), JsonNode.class));
        }
        new Retention(restored)
                .post("/v1/stacks/" + stack.name() + "/runs", "{\"action\": \"plan\"}", RunStatus.SUCCEEDED);
        assertThat(restored.cli().run("restore", file.toString()).exited(1).err())
                .contains("needs an empty home");
    }

    @Test
    @Tag("slow")
    void aStoppedServerIsBackedUpAndABadFileChangesNothing(Lab lab) throws Exception {
        LocalInstance stopped = lab.closeLater(new LocalInstance("stopped"));
        Path file = lab.directory().resolve("backup");
        assertThat(stopped.cli().run("backup", file.toString()).exited(1).err()).contains("nothing to back up");
        lab.stack(stopped)
                .write("main.tf", "output \"a\" { value = 1 }")
                .apply()
                .succeeded();
        String runs = stopped.cli().run("runs", "-json").succeeded().out();
        stopped.cli().run("stop").succeeded();
        Path notes = Files.writeString(lab.directory().resolve("notes"), "mine");

        assertThat(stopped.cli().run("backup", notes.toString()).exited(1).err())
                .contains("is not a backup");
        stopped.cli().run("backup", file.toString()).succeeded();

        assertThat(notes).hasContent("mine");
        assertThat(stopped.home().resolve("postgresql/data/postmaster.pid")).doesNotExist();
        LocalInstance empty = lab.closeLater(new LocalInstance("empty"));
        byte[] whole = Files.readAllBytes(file);
        Path cut = Files.write(notes.resolveSibling("cut"), Arrays.copyOf(whole, whole.length / 2));
        assertThat(empty.cli().run("restore", notes.toString()).exited(1).err()).contains("is not a file that");
        assertThat(empty.cli().run("restore", cut.toString()).exited(1).err()).contains("damaged or cut short");
        empty.cli().run("restore", file.toString()).succeeded();
        assertThat(empty.cli().run("runs", "-json").succeeded().out()).isEqualTo(runs);
    }

    @Test
    @Tag("slow")
    void theTraceCrossesProcesses(Lab lab, Cluster cluster) throws Exception {
        Map<String, String> settings = new HashMap<>(collector.environment());
        Service gateway = cluster.gateway().replica(settings);
        lab.closeLater(gateway::kill);
        settings.put("slipway.executor.pool", "traced");
        Service executor = cluster.executor().replica(settings);
        lab.closeLater(executor::kill);
        Stack stack = lab.stack(cluster, "greeting").on(lab.clusterHosts(1));

        stack.cli()
                .with("SLIPWAY_ADDR", gateway.address().toString())
                .run("apply", "-auto-approve", "-pool", "traced")
                .succeeded();

        assertThat(collector.awaitTrace(stack.lastRun().id(), "POST /v1/stacks/{stack}/runs", "ssh remote-exec"))
                .extracting(Collector.Received::service)
                .containsOnly("slipway-api-gateway", "slipway-executor-service");
    }

    /** Every line of the log must be JSON. */
    private static List<JsonNode> logOf(String run) throws IOException {
        String text = Files.readString(server.home().resolve("server.log"));
        return text.substring(0, text.lastIndexOf('\n'))
                .lines()
                .map(line -> Json.read(line, JsonNode.class))
                .filter(line -> line.at("/mdc/run_id").asText().equals(run))
                .toList();
    }

    private static Set<String> metricsIn(String file) throws IOException {
        Set<String> names = Pattern.compile("\\b(slipway|jvm|process)_[a-z_]+[a-z]\\b")
                .matcher(Files.readString(Build.ROOT.resolve(file)))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
        assertThat(names).isNotEmpty();
        return names;
    }

    /** A deleted task leaves its state on the server, so each test has a name of its own. */
    private static String task(String name) {
        return Sync.UNBUFFERED + Sync.task(name, "ledger");
    }
}

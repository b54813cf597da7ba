package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Program;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Sync;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tasks outlast the processes that run them. */
@SystemTest
final class TaskRecoveryTest {
    @Test
    void healthAndEventsOutlastAKillAndWhatChangedMeanwhileIsApplied(Lab lab) throws Exception {
        LocalInstance server = lab.closeLater(new LocalInstance("tasks"));
        Sync sync = Sync.of(lab, server)
                .configure(Sync.UNBUFFERED + Sync.task("moody", "ledger") + Sync.task("calm", "ledger"));
        Program daemon = sync.start("-anonymous-role", "viewer");
        sync.awaitSuccess("moody", 1);
        assertThat(sync.open("/v1/tasks").path("tasks")).hasSize(2);
        assertThat(server.api().sendBare("DELETE", "/v1/tasks/calm", "").statusCode())
                .isEqualTo(401);

        Files.createFile(sync.file("moody", "broken"));
        sync.register("moody", "a");
        assertThat(sync.awaitEvent("moody", 2).attempts()).isEqualTo(3);
        assertThat(sync.health("moody")).isEqualTo("errored");
        sync.register("moody", "b");
        sync.register("calm", "c");
        assertThat(sync.awaitEvent("moody", 3).error().message()).isNotEmpty();
        sync.awaitSuccess("calm", 2);
        JsonNode before = sync.open("/v1/status/tasks/moody?include=events");
        assertThat(before.at("/moody/status").asText()).isEqualTo("critical");

        server.process().destroyForcibly();
        daemon.await().exited(11);
        sync.register("calm", "d");
        sync.cli().run("runs").succeeded();

        sync.awaitText("calm", "ledger", "[c,d]");
        assertThat(sync.open("/v1/status/tasks/moody?include=events")).isEqualTo(before);
        Files.delete(sync.file("moody", "broken"));
        sync.register("moody", "e");
        sync.awaitSuccess("moody", 4);
        assertThat(sync.health("moody")).isEqualTo("successful");
    }

    @Test
    @Tag("slow")
    void aDaemonTakesItsServerAlongAndAnInspectionWakesNoStoredTask(Lab lab) throws Exception {
        LocalInstance server = lab.closeLater(new LocalInstance("tasks-inspected"));
        Sync sync = Sync.of(lab, server).configure(Sync.UNBUFFERED + Sync.task("stored", "ledger"));
        Program daemon = sync.start();
        sync.awaitSuccess("stored", 1);

        daemon.handle().destroyForcibly();
        Patience.await("the server ends")
                .until(() -> Files.notExists(server.home().resolve("server.pid")));
        sync.register("stored", "a");

        assertThat(sync.run("-inspect").succeeded().out()).contains("1 to add");
        assertThat(sync.read("stored", "ledger")).isEqualTo("[]\n");
        assertThat(server.home().resolve("server.pid")).doesNotExist();

        sync.cli().run("runs").succeeded();
        sync.awaitText("stored", "ledger", "[a]");
    }

    /** There are enough tasks for each planner to own some, whichever partitions it gets. */
    @Test
    @Tag("slow")
    void withTwoPlannersATaskFiresOnceAndOutlastsItsOwner(Lab lab, Cluster cluster) throws Exception {
        Service second = cluster.planner().replica();
        lab.closeLater(second::kill);
        List<String> names =
                IntStream.range(0, 8).mapToObj(number -> "shared-" + number).toList();
        Sync sync = Sync.of(lab, cluster)
                .configure(Sync.UNBUFFERED
                        + names.stream()
                                .map(name -> Sync.task(name, "quiet").replace("[\"" + name, "[\"shared"))
                                .collect(Collectors.joining()));
        sync.start();
        awaitAll(sync, names, 1);

        sync.register("shared", "a");
        awaitAll(sync, names, 2);
        cluster.planner().kill();
        sync.register("shared", "b");

        awaitAll(sync, names, 3);
        for (String name : names) {
            assertThat(cluster.api().runs(Task.stack(name))).hasSize(3);
        }
    }

    private static void awaitAll(Sync sync, List<String> tasks, int events) throws IOException {
        for (String task : tasks) {
            sync.awaitSuccess(task, events);
        }
    }
}

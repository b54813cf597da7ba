package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Service;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A rollout from the CLI to the hosts. The planner's {@code RolloutsTest} has the finer points. */
@SystemTest
final class RolloutSystemTest {
    @Test
    void aFailureStopsTheReplacementsAndAResumeMakesTheRest(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(4);
        Path diary = Path.of(hosts.getFirst().variables().directory(), "diary");
        Files.setPosixFilePermissions(Files.createFile(diary), PosixFilePermissions.fromString("rw-rw-rw-"));
        Stack stack = lab.stack(server, "rollout").on(hosts);

        stack.apply("-var", "release=1", "-var", "diary=" + diary, "-batch-size", "1,50%")
                .succeeded();

        List<String> lines = Files.readAllLines(diary);
        assertThat(lines).hasSize(8).startsWith("+host-000", "-host-000").endsWith("+host-003", "-host-003");

        hosts.get(1).create("broken");
        String printed = stack.apply("-var", "release=2", "-var", "diary=" + diary, "-batch-size", "1")
                .exited(1)
                .printed();

        assertThat(printed).contains("1 of 4 hosts failed", "2 were skipped", "slipway resume");
        assertThat(stack.lastRun().steps().skipped()).isEqualTo(1 + 2 * 4);
        assertThat(server.api().stack(stack.name()).resources()).isEqualTo(5);
        assertThat(hosts.get(2).ledger()).containsExactly("1");

        hosts.get(1).create("mended");
        stack.cli().run("resume", "-auto-approve").succeeded();

        for (Host host : hosts) {
            assertThat(host.ledger()).containsExactly("1", "2");
        }
        assertThat(Files.readAllLines(diary))
                .endsWith("+host-001", "-host-001", "+host-002", "-host-002", "+host-003", "-host-003");
    }

    @Test
    @Tag("slow")
    void aSmallRunEndsWhileALargeOneFillsTheExecutor(Lab lab, Cluster cluster) throws IOException {
        Service executor =
                cluster.executor().replica(Map.of("slipway.executor.pool", "narrow", "slipway.executor.capacity", "2"));
        lab.closeLater(executor::kill);
        List<Host> hosts = lab.hosts(5);
        Stack large = lab.stack(cluster, "long-script").on(hosts.subList(0, 4));
        String run = large.apply("-detach", "-pool", "narrow").succeeded().out().strip();
        Patience.await("the executor is full")
                .until(() -> cluster.api().run(run).steps().running() == 2
                        && hosts.stream()
                                        .filter(host -> Files.exists(
                                                Path.of(host.variables().directory(), "ledger")))
                                        .count()
                                == 2);

        lab.stack(cluster, "greeting")
                .on(List.of(hosts.getLast()))
                .apply("-pool", "narrow")
                .succeeded();

        assertThat(cluster.api().run(run).steps().running()).isEqualTo(2);
        for (Host host : hosts) {
            host.create("release");
        }
        assertThat(cluster.api().awaitRun(run).status()).isEqualTo(RunStatus.SUCCEEDED);
    }
}

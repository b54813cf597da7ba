package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Host;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** One upload and five commands on each of many hosts. */
@SystemTest
final class FleetTest {
    private static final long GIBIBYTE = 1L << 30;
    private static final int STEPS_PER_HOST = 7;

    @Test
    void eachHostIsProvisionedOnceAsTheFleetGrowsToAHundred(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(100);
        Stack stack = lab.stack(server, "fleet").on(hosts.subList(0, 95));

        assertThat(stack.apply().succeeded().out()).contains("95 added, 0 changed, 0 destroyed", "members = 95");
        assertProvisioned(hosts.subList(0, 95));
        assertThat(hosts.getLast().ledger()).isEmpty();
        assertThat(Processes.memoryBytes(server.process())).isPositive().isLessThan(GIBIBYTE);

        long serial = server.api().stack(stack.name()).serial();
        assertThat(stack.apply().succeeded().out()).contains("No changes");
        assertThat(stack.lastRun().steps().total()).isZero();
        assertThat(server.api().stack(stack.name()).serial()).isEqualTo(serial);

        assertThat(stack.on(hosts).apply().succeeded().out()).contains("5 added, 0 changed, 0 destroyed");
        assertThat(stack.lastRun().steps().total()).isEqualTo(5 * STEPS_PER_HOST);
        assertProvisioned(hosts);
        assertThat(stack.cli().run("output", "-raw", "members").succeeded().out())
                .isEqualTo("100");
    }

    @Test
    void aClusterProvisionsAFleet(Lab lab, Cluster cluster) throws IOException {
        List<Host> hosts = lab.clusterHosts(8);
        Stack stack = lab.stack(cluster, "fleet").on(hosts);

        stack.apply().succeeded();

        assertProvisioned(hosts);
        assertThat(stack.lastRun().steps().succeeded()).isEqualTo(8 * STEPS_PER_HOST);
    }

    @Test
    void anUnreachableHostFailsAlone(Lab lab, LocalInstance server) throws IOException {
        List<Host> hosts = lab.hosts(4);
        Stack stack = lab.stack(server, "fleet").on(hosts.subList(0, 3));
        stack.write(
                "main.tf",
                Files.readString(stack.directory().resolve("main.tf"))
                        .replace("var.connect_timeout", "each.key == \"host-003\" ? \"2s\" : var.connect_timeout"));
        List<Host.Variables> variables =
                new ArrayList<>(hosts.stream().map(Host::variables).toList());
        variables.set(3, variables.get(3).withPort(lab.closedPort()));

        Outcome outcome = stack.setHosts(variables).apply().exited(1);

        assertThat(outcome.printed())
                .contains("host-003", stack.placeOf("provisioner \"file\""))
                .containsIgnoringCase("refused");
        assertProvisioned(hosts.subList(0, 3));
        assertThat(stack.lastRun().status()).isEqualTo(RunStatus.FAILED);
        assertThat(server.api().steps(stack.lastRun().id()))
                .filteredOn(step -> step.status() != StepStatus.SUCCEEDED)
                .isNotEmpty()
                .allMatch(step -> step.address().contains("host-003"));
    }

    private static void assertProvisioned(List<Host> hosts) throws IOException {
        for (int index = 0; index < hosts.size(); index++) {
            String key = Stack.key(index);
            String payload = IntStream.range(0, 1024)
                    .mapToObj(line -> "%-20s %042d\n".formatted(key, line))
                    .collect(Collectors.joining());
            assertThat(hosts.get(index).read("payload")).as(key).isEqualTo(payload);
            assertThat(hosts.get(index).ledger()).as(key).containsExactly("1", "2", "3", "4", "5");
        }
    }
}

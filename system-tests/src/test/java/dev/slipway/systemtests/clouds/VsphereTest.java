package dev.slipway.systemtests.clouds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.vsphere.lab.Simulator;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Namespace;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The example {@code vsphere-app}, on VMware's simulator, with a real sshd at each address that it gives a guest. */
@SystemTest
final class VsphereTest {
    private static final String CLONE = "CloneVM_Task";
    private static final String SUBNET = "192.0.2.0/24";
    private static final Map<String, String> MACHINES = Map.of("east", "192.0.2.11", "west", "192.0.2.12");

    private Simulator vcenter;
    private SshFleet guests;

    @BeforeEach
    void start(Lab lab) throws IOException {
        assumeTrue(Simulator.isInstalled(), "./dev test builds the vCenter simulator");
        vcenter = lab.closeLater(new Simulator(lab.directory()));
        lab.closeLater(Namespace.route(SUBNET));
        guests = lab.closeLater(
                SshFleet.on(22, HostOptions.plain(), MACHINES.values().toArray(String[]::new)));
    }

    @Test
    void twoClonesServeTheirPagesAfterTheApply(Lab lab, LocalInstance server) throws IOException {
        Cli cli = cli(example(lab, server, "east", "west"));

        assertThat(cli.run("apply", "-auto-approve").succeeded().printed())
                .contains("2 added", "http://192.0.2.12:8080/")
                .doesNotContain(Simulator.PASSWORD);

        assertServed("east");
        assertServed("west");
        assertThat(vcenter.requests("CustomizeVM_Task"))
                .hasSize(2)
                .allSatisfy(
                        request -> assertThat(request).contains("<dnsServerList>192.0.2.53<", "<gateway>192.0.2.1<"));
        cli.run("plan", "-detailed-exitcode").succeeded();

        assertThat(cli.run("apply", "-auto-approve", "-var", "memory=4096")
                        .succeeded()
                        .out())
                .contains("0 to add, 2 to change, 0 to destroy");
        assertThat(vcenter.requests("PowerOnVM_Task")).hasSize(2);
        cli.run("plan", "-detailed-exitcode", "-var", "memory=4096").succeeded();

        cli.run("destroy", "-auto-approve").succeeded();
        assertThat(vcenter.machines()).isEmpty();
    }

    /** One kill serves both cases: the run of one stack goes on, and that of the other is cancelled. */
    @Test
    @Tag("slow")
    void aKillBetweenTheCallAndItsReplyLeavesOneMachine(Lab lab, LocalInstance server) throws IOException {
        Stack east = example(lab, server, "east");
        Stack west = example(lab, server, "west");
        vcenter.next(CLONE, Simulator.Fault.SLOW_HOLD).next(CLONE, Simulator.Fault.SLOW_HOLD);
        String goesOn = cli(east)
                .run("apply", "-auto-approve", "-detach")
                .succeeded()
                .out()
                .strip();
        String cancelled = cli(west)
                .run("apply", "-auto-approve", "-detach")
                .succeeded()
                .out()
                .strip();
        Patience.await("both clonings run").until(() -> vcenter.requests(CLONE).size() == 2);

        Processes.kill(server.process());

        cli(west).run("cancel", "-detach", cancelled).succeeded();
        Patience.await("both clones are looked for")
                .until(() -> vcenter.requests("FindByUuid").stream()
                                .filter(request -> request.contains("<instanceUuid>true<"))
                                .distinct()
                                .count()
                        == 2);
        assertThat(vcenter.machines()).isEmpty();
        vcenter.release();
        cli(east).run("logs", "-follow", goesOn).succeeded();
        assertThat(server.api().awaitRun(cancelled).status()).isEqualTo(RunStatus.CANCELLED);
        cli(west).run("apply", "-auto-approve").succeeded();

        assertThat(vcenter.requests(CLONE)).hasSize(2);
        assertThat(vcenter.machines()).extracting(Simulator.Machine::name).containsExactlyInAnyOrder("east", "west");
        for (Simulator.Machine machine : vcenter.machines()) {
            Cli cli = cli(machine.name().equals("east") ? east : west);
            assertThat(Json.MAPPER
                            .readTree(cli.run("state", "pull").succeeded().out())
                            .findValuesAsText("id"))
                    .contains(machine.uuid());
            cli.run("plan", "-detailed-exitcode").succeeded();
            assertServed(machine.name());
        }
    }

    @Test
    @Tag("slow")
    void aCancelDuringACloningLeavesOneMachine(Lab lab, LocalInstance server) throws IOException {
        Cli cli = cli(example(lab, server, "east"));
        vcenter.next(CLONE, Simulator.Fault.SLOW_HOLD);
        String run =
                cli.run("apply", "-auto-approve", "-detach").succeeded().out().strip();
        Patience.await("the cloning runs").until(() -> vcenter.requests(CLONE).size() == 1);

        cli.run("cancel", "-detach", run).succeeded();
        assertThat(server.api().awaitRun(run).status()).isEqualTo(RunStatus.CANCELLED);
        vcenter.release();
        cli.run("apply", "-auto-approve").succeeded();

        assertThat(vcenter.requests(CLONE)).hasSize(1);
        assertServed("east");
        cli.run("plan", "-detailed-exitcode").succeeded();
        cli.run("destroy", "-auto-approve").succeeded();
        assertThat(vcenter.machines()).isEmpty();
    }

    private Stack example(Lab lab, LocalInstance server, String... names) throws IOException {
        return lab.stack(server)
                .write("main.tf", Files.readString(Build.ROOT.resolve("examples/vsphere-app/main.tf")))
                .write(
                        "terraform.tfvars.json",
                        Json.text(Map.of(
                                "inventory",
                                        Map.of(
                                                "datacenter",
                                                "DC0",
                                                "cluster",
                                                "DC0_C0",
                                                "datastore",
                                                "LocalDS_1",
                                                "network",
                                                "DC0_DVPG0",
                                                "template",
                                                "debian",
                                                "folder",
                                                "apps/web"),
                                "machines", Stream.of(names).collect(Collectors.toMap(name -> name, MACHINES::get)),
                                "subnet", SUBNET,
                                "name_servers", List.of("192.0.2.53"),
                                "user", guests.user(),
                                "key_path", guests.privateKeyFile().toString())));
    }

    private Cli cli(Stack stack) {
        Map<String, String> environment = new HashMap<>(stack.cli().environment());
        environment.putAll(vcenter.environment());
        return new Cli(environment, stack.directory());
    }

    private static void assertServed(String name) throws IOException {
        byte[] page = Api.fetch(HttpRequest.newBuilder(URI.create("http://" + MACHINES.get(name) + ":8080/")));
        assertThat(page).asString(UTF_8).isEqualTo("<h1>This is " + name + "</h1>\n");
    }
}

package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.openstack.lab.FaultProxy;
import dev.slipway.executor.openstack.lab.FaultProxy.Hold;
import dev.slipway.executor.openstack.lab.OpenStackLab;
import dev.slipway.executor.ssh.fleet.HostOptions;
import dev.slipway.executor.ssh.fleet.SshFleet;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Processes;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Crashes in the middle of a launch, and floating addresses, on real OpenStack services. */
@SystemTest
@Tag("slow")
final class OpenStackTest {
    private static final String SERVER = """
            resource "openstack_compute_instance_v2" "web" {
              name        = "web"
              image_name  = "debian"
              flavor_name = "tiny"
              %s
            }
            """;

    private OpenStackLab.Project project;
    private FaultProxy nova;
    private Stack stack;
    private Cli cli;

    @BeforeEach
    void prepare(Lab lab, LocalInstance server) throws IOException {
        project = OpenStackLab.shared().newProject();
        nova = lab.closeLater(new FaultProxy(OpenStackLab.shared().url("compute")));
        stack = lab.stack(server).write("provider.tf", """
                provider "openstack" {
                  endpoint_overrides = { compute = "%s" }
                }
                """.formatted(nova.url()));
        Map<String, String> environment = new HashMap<>(stack.cli().environment());
        environment.putAll(project.environment());
        cli = new Cli(environment, stack.directory());
    }

    @Test
    void aRunGoesOnWithTheServerThatAKilledExecutorLaunched(LocalInstance server) throws IOException {
        String run = killBeforeTheReply(server);

        cli.run("show", run).succeeded();

        assertThat(server.api().awaitRun(run).error()).isNull();
        assertOneServerIsInTheStateAndProvisioned();
    }

    @Test
    void theNextApplyKeepsThatServerIfTheRunIsCancelled(LocalInstance server) throws IOException {
        String run = killBeforeTheReply(server);
        // Or else the run could end before it is cancelled.
        Hold search = new Hold();
        nova.once("GET /servers/detail", search.request());

        cli.run("cancel", "-detach", run).succeeded();
        search.awaitReached();
        search.release();
        assertThat(server.api().awaitRun(run).status().wireName()).isEqualTo("cancelled");
        cli.run("apply", "-auto-approve").succeeded();

        assertOneServerIsInTheStateAndProvisioned();
    }

    @Test
    void aProvisionerThatComesBeforeItsFloatingAddressSaysSo(Lab lab) throws IOException {
        String provisioner = """
                connection {
                  host     = openstack_networking_floatingip_v2.web.address
                  user     = "deploy"
                  password = "%s"
                  timeout  = "%%s"
                }
                provisioner "remote-exec" { inline = ["touch reached"] }
                """.formatted(SshFleet.PASSWORD);
        stack.write("main.tf", SERVER.formatted(provisioner.formatted("1s"))).write("address.tf", """
                resource "openstack_networking_floatingip_v2" "web" { pool = "public" }
                resource "openstack_networking_floatingip_associate_v2" "web" {
                  floating_ip = openstack_networking_floatingip_v2.web.address
                  port_id     = openstack_compute_instance_v2.web.network[0].port
                }
                """);

        Outcome failed = cli.run("apply", "-auto-approve").exited(1);

        assertThat(failed.printed().replaceAll("\\s+", " "))
                .contains("Floating address attached too late")
                .containsPattern(
                        "Could not log in to deploy@127\\.26\\.[^ ]+ within 1s: [^.]+\\. openstack_networking_floatingip_associate_v2.web attaches a floating address only after");

        SshHost host = lab.closeLater(SshFleet.on(
                        22,
                        HostOptions.ownAccounts(),
                        floatingIp().path("floating_ip_address").asText()))
                .host(0);
        stack.write("main.tf", SERVER.formatted("") + """
                resource "terraform_data" "setup" {
                  depends_on = [openstack_networking_floatingip_associate_v2.web]
                  %s
                }
                """.formatted(provisioner.formatted("3m")));

        assertThat(cli.run("apply", "-auto-approve").succeeded().printed()).doesNotContain("too late");

        assertThat(host.home().resolve("reached")).exists();
        assertThat(floatingIp().at("/port_details/device_id").asText()).isIn(project.serverIds());
        cli.run("plan", "-detailed-exitcode").succeeded();
    }

    private JsonNode floatingIp() {
        return project.get("network", "/floatingips").at("/floatingips/0");
    }

    private String killBeforeTheReply(LocalInstance server) throws IOException {
        stack.write(
                "main.tf",
                SERVER.formatted(
                        "provisioner \"local-exec\" { command = \"echo ${self.id} ${self.access_ip_v4} >> provisioned\" }"));
        Hold launch = new Hold();
        nova.once("POST /servers", launch.reply());
        String run =
                cli.run("apply", "-auto-approve", "-detach").succeeded().out().strip();
        launch.awaitReached();
        Processes.kill(server.process());
        assertThat(launch.release().status()).isEqualTo(202);
        return run;
    }

    private void assertOneServerIsInTheStateAndProvisioned() throws IOException {
        JsonNode stored = Json.read(cli.run("state", "pull").succeeded().out(), JsonNode.class)
                .at("/resources/0/instances/0/attributes");
        assertThat(project.serverIds()).containsExactly(stored.path("id").asText());
        assertThat(nova.count("POST /servers")).isEqualTo(1);
        assertThat(stored.path("access_ip_v4").asText()).startsWith("127.25.");
        assertThat(stack.directory().resolve("provisioned"))
                .hasContent(stored.path("id").asText() + " "
                        + stored.path("access_ip_v4").asText());
        cli.run("plan", "-detailed-exitcode").succeeded();
    }
}

package dev.slipway.systemtests.clouds;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.slipway.contracts.Json;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.openstack.lab.OpenStackLab;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.harness.Api;
import dev.slipway.systemtests.harness.Build;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Patience;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Real OpenStack, Route 53's records in a real DNS server, and real Consul servers, which find each other over IPv6. */
@SystemTest
@Tag("slow")
final class ConsulClusterTest {
    private OpenStackLab.Project project;
    private DnsServer dns;
    private NovaGuests guests;
    private Stack stack;
    private Cli cli;

    @BeforeEach
    void prepare(Lab lab, LocalInstance server) throws IOException {
        assumeTrue(
                Stream.of("consul", "dnsmasq", "dig")
                        .allMatch(name -> Programs.find(name).isPresent()),
                "./dev test --all installs Consul, dnsmasq and dig.");
        project = OpenStackLab.shared().newProject();
        AwsProxy aws = lab.closeLater(new AwsProxy());
        dns = lab.closeLater(new DnsServer(aws));
        guests = lab.closeLater(new NovaGuests(
                project, "debian", Programs.find("consul").orElseThrow().getParent()));
        stack = lab.stack(server);
        Map<String, String> environment = new HashMap<>(stack.cli().environment());
        environment.putAll(project.environment());
        environment.putAll(aws.environment());
        environment.put(
                "TF_VAR_key_path",
                Programs.newKey(lab.directory().resolve("key"), "ed25519").toString());
        cli = new Cli(environment, stack.directory());
    }

    @Test
    void anOlderConfigurationElectsALeaderAndGrowsByOneMachine() throws Exception {
        copy("system-tests/src/test/resources/configurations/older-consul", "main.tf", "agent.sh");
        cli = cli.with("TF_VAR_hosted_zone", dns.zoneId());

        applyAndSettle();

        awaitCluster(3);
        List<String> first = project.serverIds();
        cli = cli.with("TF_VAR_count", "4");

        assertThat(applyAndSettle().out()).contains("3 to add, 2 to change, 0 to destroy");

        awaitCluster(4);
        assertThat(project.serverIds()).hasSize(4).containsAll(first);
        assertThat(dns.ask("peers", "TXT")).hasSize(4).contains("\"node3.example.test\"");
        guests.hosts()
                .forEach((name, host) ->
                        assertThat(host.home().resolve("starts")).hasContent(name));
        destroy();
    }

    @Test
    void theExampleElectsALeader() throws Exception {
        copy("examples/consul-cluster", "main.tf");
        stack.write("terraform.tfvars", """
                zone      = "example.test"
                image     = "debian"
                flavor    = "tiny"
                network   = "lab"
                ssh_range = "fd25::/64"
                """);

        applyAndSettle();

        awaitCluster(3);
        destroy();
    }

    private void copy(String directory, String... files) throws IOException {
        for (String file : files) {
            Files.copy(
                    Build.ROOT.resolve(directory).resolve(file),
                    stack.directory().resolve(file));
        }
    }

    private Outcome applyAndSettle() throws IOException {
        Outcome applied = cli.run("apply", "-auto-approve").succeeded();
        cli.run("plan", "-detailed-exitcode").succeeded();
        return applied;
    }

    /** Every server is on a hypervisor of its own, is in DNS, and names the same leader among the same peers. */
    private void awaitCluster(int size) {
        List<String> addresses =
                guests.hosts().values().stream().map(SshHost::address).toList();
        List<String> peers =
                addresses.stream().map(address -> "[" + address + "]:8300").toList();
        assertThat(project.servers())
                .map(server -> server.path("hostId").asText())
                .hasSize(size)
                .doesNotHaveDuplicates();
        assertThat(dns.ask("consul", "AAAA")).hasSize(size).containsExactlyInAnyOrderElementsOf(addresses);
        Patience.await("a leader among " + peers)
                .pollInterval(Duration.ofSeconds(1))
                .ignoreExceptions()
                .untilAsserted(() -> {
                    Set<String> leaders = new HashSet<>();
                    for (String address : addresses) {
                        assertThat(status(address, "peers", String[].class)).containsExactlyInAnyOrderElementsOf(peers);
                        leaders.add(status(address, "leader", String.class));
                    }
                    assertThat(leaders).hasSize(1).isSubsetOf(peers);
                });
    }

    private static <T> T status(String address, String what, Class<T> type) throws IOException {
        return Json.read(
                Api.fetch(HttpRequest.newBuilder(URI.create("http://[" + address + "]:8500/v1/status/" + what))), type);
    }

    private void destroy() throws Exception {
        cli.run("destroy", "-auto-approve").succeeded();
        assertThat(project.servers()).isEmpty();
        assertThat(project.get("compute", "/os-keypairs").path("keypairs")).isEmpty();
        assertThat(project.get("compute", "/os-server-groups").path("server_groups"))
                .isEmpty();
        assertThat(project.list("network", "/security-groups", "security_groups"))
                .map(group -> group.path("name").asText())
                .containsExactly("default");
        assertThat(dns.ask("consul", "AAAA")).isEmpty();
    }
}

package dev.slipway.systemtests.clouds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.Json;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.ssh.fleet.SshHost;
import dev.slipway.systemtests.SecretSearch;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.SystemTest;
import dev.slipway.systemtests.harness.Tofu;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.InternetGateway;
import software.amazon.awssdk.services.ec2.model.KeyPairInfo;
import software.amazon.awssdk.services.ec2.model.RouteTable;
import software.amazon.awssdk.services.ec2.model.Subnet;
import software.amazon.awssdk.services.ec2.model.Vpc;

/** {@code examples/aws-network}, in which the real aws, random and tls plugins serve a built-in machine. */
@SystemTest
@EnabledIfEnvironmentVariable(named = Tofu.PLUGINS, matches = ".+")
final class PluginNetworkTest {
    private Ec2Stack ec2;
    private SshHost host;
    private List<String> before;

    @BeforeEach
    void makeAnAccountAndAHost(Lab lab, LocalInstance server) throws IOException {
        ec2 = new Ec2Stack(lab, server, "examples/aws-network", Ec2Stack.linux())
                .set("network", "192.0.2.0/24")
                .set("ssh_from", "192.0.2.0/24")
                .set("public", false);
        ec2.set("image_id", ec2.account.image);
        host = ec2.hosts.add(Ec2Stack.ADDRESSES.getFirst());
        // As cloud-init would. The configuration knows no other key that the host takes.
        ec2.aws.on("ImportKeyPair", (request, next) -> {
            host.authorize(
                    new String(Base64.getDecoder().decode(request.parameter("PublicKeyMaterial")), UTF_8).strip());
            return next.apply(request);
        });
        before = objects(ec2.aws);
    }

    @Test
    void aMachineInAPluginsNetworkIsProvisionedWithAPluginsKeyWhichStaysSecret() throws Exception {
        Cli cli = ec2.cli();

        String shown = cli.run("apply", "-auto-approve").succeeded().printed();

        assertThat(shown).contains("12 added");
        String name = cli.run("output", "-raw", "name").succeeded().out();
        assertThat(host.home().resolve("about.txt")).hasContent(name + " in account " + ec2.aws.account());
        assertThat(objects(ec2.aws))
                .contains(ec2.account.machine(ec2.account.machines().getFirst()).subnetId(), name);
        assertThat(before)
                .doesNotContain(
                        ec2.account.machine(ec2.account.machines().getFirst()).subnetId());
        String key = cli.run("output", "-raw", "private_key").succeeded().out();
        SecretSearch secrets = new SecretSearch().forSeed(key);
        JsonNode stored = Json.read(cli.run("state", "pull").succeeded().out(), JsonNode.class);
        assertThat(List.of("private_key_openssh", "private_key_pem"))
                .allMatch(form -> secrets.findsIn(stored.findValue(form).asText()));
        assertThat(secrets.leaks(ec2.stack)).isEmpty();

        ec2.assertSettled();
        shown += cli.run("state", "show", "tls_private_key.login").succeeded().printed();
        shown += cli.run("destroy", "-auto-approve").succeeded().printed();

        assertThat(secrets.leaks(ec2.stack)).isEmpty();
        assertThat(secrets.findsIn(shown)).isFalse();
        assertNothingIsLeft();
    }

    @Test
    @Tag("slow")
    void whatSlipwayMadeShowsOpenTofuNoChanges(Lab lab) throws IOException {
        ec2.cli().run("apply", "-auto-approve").succeeded();
        Tofu tofu = tofu(lab);

        Files.writeString(
                tofu.directory().resolve("terraform.tfstate"),
                ec2.cli().run("state", "pull").succeeded().out());

        tofu.run("plan", "-detailed-exitcode").succeeded();
        tofu.run("destroy", "-auto-approve").succeeded();
        assertNothingIsLeft();
    }

    @Test
    @Tag("slow")
    void whatOpenTofuMadeShowsSlipwayNoChanges(Lab lab) throws IOException {
        Tofu tofu = tofu(lab);
        tofu.run("apply", "-auto-approve").succeeded();
        Files.copy(
                tofu.directory().resolve(".terraform.lock.hcl"),
                ec2.stack.directory().resolve(".terraform.lock.hcl"));

        ec2.cli()
                .run(
                        "state",
                        "push",
                        tofu.directory().resolve("terraform.tfstate").toString())
                .succeeded();

        assertThat(ec2.cli().run("plan", "-detailed-exitcode").succeeded().out())
                .contains("No changes");
        ec2.cli().run("destroy", "-auto-approve").succeeded();
        assertNothingIsLeft();
    }

    private Tofu tofu(Lab lab) throws IOException {
        Path directory = lab.directory();
        Files.copy(ec2.stack.directory().resolve("main.tf"), directory.resolve("main.tf"));
        return Tofu.init(directory, ec2.cli().environment());
    }

    private void assertNothingIsLeft() {
        assertThat(ec2.account.machines()).isEmpty();
        assertThat(objects(ec2.aws)).containsExactlyInAnyOrderElementsOf(before);
        assertThat(Map.of("CreateRole", "DeleteRole", "CreateInstanceProfile", "DeleteInstanceProfile"))
                .allSatisfy((create, delete) -> assertThat(List.of(ec2.aws.count(create), ec2.aws.count(delete)))
                        .containsOnly(1));
    }

    private static List<String> objects(AwsProxy aws) {
        Ec2Client client = aws.ec2();
        return Stream.of(
                        client.describeVpcs().vpcs().stream().map(Vpc::vpcId),
                        client.describeSubnets().subnets().stream().map(Subnet::subnetId),
                        client.describeInternetGateways().internetGateways().stream()
                                .map(InternetGateway::internetGatewayId),
                        client.describeRouteTables().routeTables().stream().map(RouteTable::routeTableId),
                        client.describeKeyPairs().keyPairs().stream().map(KeyPairInfo::keyName))
                .flatMap(ids -> ids)
                .toList();
    }
}

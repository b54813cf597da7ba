package dev.slipway.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.HostedZone;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.systemtests.harness.Cli;
import dev.slipway.systemtests.harness.Cluster;
import dev.slipway.systemtests.harness.Lab;
import dev.slipway.systemtests.harness.LocalInstance;
import dev.slipway.systemtests.harness.Outcome;
import dev.slipway.systemtests.harness.Stack;
import dev.slipway.systemtests.harness.SystemTest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;
import software.amazon.awssdk.services.ec2.model.Tag;

/** {@code provider "aws"} blocks, from the files to the requests that they sign. */
@SystemTest
final class AwsProvidersTest {
    private final String callersSecret = "caller-" + UUID.randomUUID();
    private final String blocksSecret = "block-" + UUID.randomUUID();
    private final String rolesToken = "role-" + UUID.randomUUID();

    @Test
    void eachResourceUsesItsOwnBlockUntilItIsGone(Lab lab, LocalInstance server) throws Exception {
        AwsProxy own = lab.closeLater(new AwsProxy());
        AwsProxy other = lab.closeLater(new AwsProxy());
        other.on(
                "AssumeRole",
                Rule.rewrite(reply -> reply.replaceFirst("<AccessKeyId>[^<]*", "<AccessKeyId>ROLEKEY")
                        .replaceFirst("<SessionToken>[^<]*", "<SessionToken>" + rolesToken)));
        HostedZone zone = HostedZone.create(other, "example.test");
        Stack stack = lab.stack(server, "aws-providers").setHosts(List.of());
        Cli caller = stack.cli().with(own.environment()).with("AWS_SECRET_ACCESS_KEY", callersSecret);
        Cli cli = caller.with(Map.of(
                "TF_VAR_public_key",
                        Programs.publicKeyOf(Programs.newKey(lab.directory().resolve("key"), "ed25519")),
                "TF_VAR_zone_id", zone.id(),
                "TF_VAR_other_url", other.url(),
                "TF_VAR_other_secret", blocksSecret));

        String shown = cli.run("apply", "-auto-approve").succeeded().printed();

        SecurityGroup group = groups(own).getFirst();
        assertThat(group.tags()).map(Tag::key).contains("team");
        assertThat(group.ipPermissions()).isNotEmpty();
        assertThat(zone.values()).isEqualTo(Map.of("group.example.test. TXT", List.of('"' + group.groupId() + '"')));
        assertThat(own.requests(AwsProxy.ANY))
                .allMatch(request -> request.accessKey().equals(AwsProxy.ACCESS_KEY) && !request.isRoute53());
        assertThat(other.requests("AssumeRole"))
                .isNotEmpty()
                .allMatch(request -> request.accessKey().equals("OTHERKEY")
                        && request.region().equals("eu-west-1"));
        assertThat(other.requests("ChangeResourceRecordSets"))
                .map(Request::accessKey)
                .containsExactly("ROLEKEY");
        SecretSearch secrets =
                new SecretSearch().forText(callersSecret).forText(blocksSecret).forText(rolesToken);
        assertThat(SecretsTest.leaks(stack, secrets)).isEmpty();
        assertThat(secrets.findsIn(shown + cli.run("state", "pull").succeeded().out()))
                .isFalse();
        cli.run("plan", "-detailed-exitcode").succeeded();

        stack.write("main.tf", "");
        caller.run("destroy", "-auto-approve").succeeded();

        assertThat(zone.records()).isEmpty();
        assertThat(groups(own)).isEmpty();
        assertThat(own.ec2().describeKeyPairs().keyPairs()).isEmpty();
    }

    @Test
    void aClusterTakesTheBlocksKeysAndKeepsItsExecutorsFiles(Lab lab, Cluster cluster) throws IOException {
        AwsProxy aws = lab.closeLater(new AwsProxy());
        HostedZone zone = HostedZone.create(aws, "example.test");
        String configuration = """
                provider "aws" {
                  region     = "us-east-1"
                  access_key = "BLOCKKEY"
                  secret_key = "secret"
                  %3$s
                  endpoints {
                    route53 = "%1$s"
                    sts     = "%1$s"
                  }
                }

                resource "aws_route53_record" "www" {
                  zone_id = "%2$s"
                  name    = "www"
                  type    = "A"
                  ttl     = 60
                  records = ["192.0.2.1"]
                }
                """;
        Stack stack = lab.stack(cluster);

        Outcome refused = stack.write(
                        "main.tf", configuration.formatted(aws.url(), zone.id(), "shared_config_files = [\"config\"]"))
                .apply();
        assertThat(refused.status()).isNotZero();
        assertThat(refused.printed()).contains("shared_config_files names a file");
        assertThat(aws.count(AwsProxy.ANY)).isZero();

        stack.write("main.tf", configuration.formatted(aws.url(), zone.id(), ""))
                .apply()
                .succeeded();
        assertThat(zone.values()).containsOnlyKeys("www.example.test. A");
    }

    private static List<SecurityGroup> groups(AwsProxy aws) {
        return aws.ec2().describeSecurityGroups().securityGroups().stream()
                .filter(group -> group.groupName().equals("web"))
                .toList();
    }
}

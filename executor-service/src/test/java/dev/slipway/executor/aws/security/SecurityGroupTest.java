package dev.slipway.executor.aws.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Hold;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.ec2.model.IpPermission;
import software.amazon.awssdk.services.ec2.model.IpRange;
import software.amazon.awssdk.services.ec2.model.SecurityGroup;

/** {@code aws_security_group}, against moto. Its tests share an account, since moto is slow to make one. */
final class SecurityGroupTest {
    private static final String TYPE = "aws_security_group";
    private static final String SSH = rule("ingress", "tcp", 22, "cidr_blocks = [\"192.0.2.0/24\"]");

    private static AwsProxy aws;
    private CloudRig rig;

    @BeforeAll
    static void start() {
        aws = new AwsProxy();
    }

    @AfterAll
    static void stop() {
        if (aws != null) {
            aws.close();
        }
    }

    @BeforeEach
    void open(@TempDir Path directory) {
        rig = new CloudRig(directory, aws.environment());
        aws.clearRules();
        aws.forgetRequests();
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void rulesAreSentReadBackAndImportedHoweverTheyAreGathered() {
        String peer = id(rig.create(TYPE, ""));
        String body = "name = \"web\"\n" + SSH
                + rule("ingress", "6", 22, "cidr_blocks = [\"203.0.113.0/24\", \"198.51.100.0/24\"]\nself = true")
                + rule(
                        "ingress",
                        "UDP",
                        53,
                        "ipv6_cidr_blocks = [\"2001:db8::/32\"]\nsecurity_groups = [\"" + peer
                                + "\"]\ndescription = \"DNS\"")
                + rule("ingress", "icmp", -1, "cidr_blocks = [\"0.0.0.0/0\"]")
                + rule("egress", "all", 0, "cidr_blocks = [\"10.0.0.0/8\"]\nprefix_list_ids = [\"pl-1\"]");

        ResourceObject group = rig.create(TYPE, body);

        assertThat(rules(group, Direction.INGRESS))
                .containsExactlyInAnyOrder(
                        "tcp 22 192.0.2.0/24",
                        "tcp 22 203.0.113.0/24",
                        "tcp 22 198.51.100.0/24",
                        "tcp 22 " + id(group),
                        "udp 53 2001:db8::/32 DNS",
                        "udp 53 " + peer + " DNS",
                        "icmp -1 0.0.0.0/0");
        assertThat(rules(group, Direction.EGRESS)).containsExactlyInAnyOrder("-1 0 10.0.0.0/8", "-1 0 pl-1");
        InstancePlan imported = rig.planImport(TYPE, id(group), body);
        assertThat(imported.planned()).isEqualTo(imported.refreshed().attributes());
        assertThat(rig.plan(TYPE, group, body + "description = \"Other\"").requiresReplace())
                .containsExactly("description");
        assertThat(rig.change(TYPE, null, body).run().getFirst().error().message())
                .contains("InvalidGroup.Duplicate");
    }

    @Test
    void anUpdateTouchesOnlyTheRulesThatDiffer() {
        ResourceObject group = rig.create(
                TYPE, "name_prefix = \"app-\"\n" + SSH + rule("ingress", "tcp", 80, "cidr_blocks = [\"0.0.0.0/0\"]"));
        assertThat(describe(group).groupName()).matches("app-[0-9a-f]{26}");
        assertThat(rules(group, Direction.EGRESS)).isEmpty();
        aws.ec2()
                .authorizeSecurityGroupIngress(request -> request.groupId(id(group))
                        .ipPermissions(IpPermission.builder()
                                .ipProtocol("tcp")
                                .fromPort(22)
                                .toPort(22)
                                .ipRanges(IpRange.builder().cidrIp("0.0.0.0/0").build())
                                .build()));
        aws.forgetRequests();

        ResourceObject updated = rig.apply(
                TYPE,
                group,
                SSH.replace("}", "description = \"Office\"\n}")
                        + rule("ingress", "tcp", 443, "cidr_blocks = [\"0.0.0.0/0\"]"));

        assertThat(rules(updated, Direction.INGRESS))
                .containsExactlyInAnyOrder("tcp 22 192.0.2.0/24 Office", "tcp 443 0.0.0.0/0");
        assertThat(aws.requests(AwsProxy.ANY))
                .map(Request::action)
                .containsSubsequence("AuthorizeSecurityGroupIngress", "RevokeSecurityGroupIngress");
        assertThat(aws.requests("RevokeSecurityGroupIngress").getFirst().parameters())
                .doesNotContainValue("192.0.2.0/24");
        rig.assertSettled(TYPE, updated, "");
        assertThat(rules(rig.apply(TYPE, updated, "ingress = []"), Direction.INGRESS))
                .isEmpty();
    }

    @Test
    void lateListsAndLostRepliesLeaveOneGroup() {
        aws.once("CreateSecurityGroup", Rule.loseReply())
                .times(
                        2,
                        "DescribeSecurityGroups",
                        (request, moto) -> new Reply(200, "<DescribeSecurityGroupsResponse/>"))
                .once("AuthorizeSecurityGroupIngress", Rule.loseReply())
                .once(
                        "AuthorizeSecurityGroupIngress",
                        Rule.error(400, "InvalidGroup.NotFound", "The security group does not exist"));

        ResourceObject group = rig.create(TYPE, "name_prefix = \"late-\"\n" + SSH);

        assertThat(aws.ec2().describeSecurityGroups().securityGroups())
                .filteredOn(made -> made.groupName().startsWith("late-"))
                .hasSize(1);
        assertThat(rules(group, Direction.INGRESS)).containsExactly("tcp 22 192.0.2.0/24");
    }

    @Test
    void anExecutorThatTakesOverFinishesTheGroup() throws InterruptedException {
        Hold hold = new Hold();
        aws.once("CreateSecurityGroup", hold);
        TestBatch first = rig.change(TYPE, null, SSH);
        Thread executor = first.start();
        hold.awaitReached();
        executor.interrupt();
        executor.join();
        hold.drop();

        ResourceObject group = first.takenOver().run().getFirst().object();

        assertThat(aws.count("CreateSecurityGroup")).isEqualTo(1);
        assertThat(rules(group, Direction.EGRESS)).isEmpty();
        rig.assertSettled(TYPE, group, SSH);
    }

    @Test
    void aRefusedRuleLeavesTheGroupInTheState() {
        aws.on(
                "AuthorizeSecurityGroupIngress",
                Rule.error(400, "RulesPerSecurityGroupLimitExceeded", "The maximum number of rules has been reached."));

        StepResult result = rig.change(TYPE, null, SSH).run().getFirst();

        assertThat(result.error().message()).contains("The maximum number of rules");
        rig.delete(TYPE, result.object());
    }

    @Test
    void aDeletionWaitsForWhatUsesTheGroup() {
        Rule inUse = Rule.error(400, "DependencyViolation", "resource has a dependent object");
        ResourceObject group = rig.create(TYPE, SSH + "revoke_rules_on_delete = true\ntimeouts { delete = \"2m\" }");
        aws.times(2, "DeleteSecurityGroup", inUse);

        rig.delete(TYPE, group);

        assertThat(aws.count("DeleteSecurityGroup")).isEqualTo(3);
        assertThat(aws.count("RevokeSecurityGroupIngress")).isEqualTo(1);
        rig.delete(TYPE, group);
    }

    @Test
    void mistakesAreRefusedBeforeAnyRequest() {
        Map.of(
                        SSH.replace("2.0/24", "2.1/24"),
                        "no bits set beyond the prefix",
                        SSH.replace("192.0.2.0/24", "::/0"),
                        "IPv4 networks",
                        SSH.replace("tcp", "-1"),
                        "must both be 0",
                        SSH.replace("tcp", "ssh"),
                        "must be tcp, udp",
                        "name = \"a\"\nname_prefix = \"b\"",
                        "only one of name and name_prefix",
                        "tags = { \"slipway:intent\" = \"a\" }",
                        "no key that begins with")
                .forEach((body, message) ->
                        assertThatThrownBy(() -> rig.plan(TYPE, null, body)).hasMessageContaining(message));
        assertThat(aws.count(AwsProxy.ANY)).isZero();
    }

    private static String rule(String direction, String protocol, int port, String peers) {
        return "%s {\nprotocol = \"%s\"\nfrom_port = %d\nto_port = %d\n%s\n}\n"
                .formatted(direction, protocol, port, port, peers);
    }

    private static String id(ResourceObject group) {
        return CloudRig.attributes(TYPE, group).string("id");
    }

    private static SecurityGroup describe(ResourceObject group) {
        return aws.ec2()
                .describeSecurityGroups(request -> request.groupIds(id(group)))
                .securityGroups()
                .getFirst();
    }

    private static List<String> rules(ResourceObject group, Direction direction) {
        return direction.of(describe(group)).byKey().values().stream()
                .map(grant -> "%s %d %s %s"
                        .formatted(grant.ports().protocol(), grant.ports().from(), grant.peer(), grant.description())
                        .strip())
                .toList();
    }
}

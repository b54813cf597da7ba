package dev.slipway.executor.aws.ec2;

import static dev.slipway.executor.aws.ec2.MachineBench.ON_DEMAND;
import static dev.slipway.executor.aws.ec2.MachineBench.SPOT;
import static dev.slipway.executor.aws.ec2.MachineBench.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.Tags;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.aws.lab.SpotExchange;
import dev.slipway.executor.cloud.CloudRig;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.ec2.model.GroupIdentifier;
import software.amazon.awssdk.services.ec2.model.Instance;

/** The arguments of an {@code aws_instance}, from its launch to its end. */
final class InstanceResourceTest {
    private final MachineBench bench;
    private final AwsProxy aws;
    private final Ec2Account account;
    private final CloudRig rig;

    InstanceResourceTest(@TempDir Path directory) {
        bench = new MachineBench(directory);
        aws = bench.aws;
        account = bench.account;
        rig = bench.rig;
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @Test
    void aMachineIsLaunchedImportedAndTerminated() {
        rig.provider("provider \"aws\" {\n default_tags {\n tags = { Team = \"ops\" }\n }\n }");
        String body = bench.body("t3.small", """
                vpc_security_group_ids  = ["%s"]
                private_ip              = "127.30.0.77"
                source_dest_check       = false
                monitoring              = true
                disable_api_termination = true
                user_data               = "#!/bin/sh\\necho 'é & <b>'"
                tags                    = { Name = "a & b" }
                metadata_options { http_tokens = "required" }
                root_block_device {
                  volume_size = 20
                  tags        = { Disk = "root" }
                }
                ebs_block_device {
                  device_name = "/dev/sdf"
                  volume_size = 5
                  volume_type = "gp3"
                  tags        = { Disk = "data" }
                }
                """.formatted(account.addGroup("web")));

        ResourceObject object = rig.create(ON_DEMAND, body);

        String id = text(ON_DEMAND, object, "id");
        Instance machine = account.machine(id);
        assertThat(machine.privateIpAddress()).isEqualTo("127.30.0.77");
        assertThat(machine.sourceDestCheck()).isFalse();
        assertThat(machine.metadataOptions().httpTokensAsString()).isEqualTo("required");
        assertThat(account.tags(id)).containsOnly(entry("Name", "a & b"), entry("Team", "ops"));
        assertThat(account.tags(account.volume(id, "/dev/sda1").volumeId()))
                .containsOnly(entry("Team", "ops"), entry("Disk", "root"));
        assertThat(account.tags(account.volume(id, "/dev/sdf").volumeId()))
                .containsOnly(entry("Team", "ops"), entry("Disk", "data"));
        assertThat(text(ON_DEMAND, object, "arn"))
                .isEqualTo("arn:aws:ec2:us-east-1:" + aws.account() + ":instance/" + id);
        bench.assertImports(ON_DEMAND, id, body);

        assertThat(rig.deletion(ON_DEMAND, object).run().getFirst().error().message())
                .contains("may not be terminated", "force_destroy");
        rig.delete(ON_DEMAND, rig.apply(ON_DEMAND, object, body + "force_destroy = true"));
        assertThat(account.machines()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {ON_DEMAND, SPOT})
    void aPlacedMachineWithAProfileAndAPublicAddressPlansNoChange(String type) {
        SpotExchange exchange = new SpotExchange(aws, account);
        if (type.equals(SPOT)) {
            exchange.fulfil(request -> {});
        }
        // moto keeps no placement group, and takes no profile that is not in its IAM.
        aws.on("RunInstances", (request, moto) -> moto.apply(request.without("IamInstanceProfile")));
        aws.on(
                "RequestSpotInstances",
                (request, moto) -> moto.apply(request.without("LaunchSpecification.IamInstanceProfile")
                        .with("LaunchSpecification.SubnetId", account.subnet)));
        aws.on(
                "DescribeInstances",
                Rule.rewrite(body -> body.replaceAll("<ipAddress>.*?</ipAddress>", "")
                        .replaceAll(
                                "<placement>.*?</placement>",
                                "<placement><availabilityZone>us-east-1b</availabilityZone><groupName>close</groupName></placement>"
                                        + "<iamInstanceProfile><arn>arn:aws:iam::1:instance-profile/worker</arn></iamInstanceProfile>"
                                        + "<ipAddress>192.0.2.200</ipAddress>")));
        String body = bench.body("""
                associate_public_ip_address = true
                iam_instance_profile        = "worker"
                availability_zone           = "us-east-1b"
                placement_group             = "close"
                """);

        ResourceObject object = rig.create(type, body);

        assertThat(text(type, object, "public_ip")).isEqualTo("192.0.2.200");
        bench.assertImports(type, text(type, object, "id"), body);
        assertThat(rig.plan(type, object, body.replace("close", "spread")).requiresReplace())
                .containsExactly("placement_group");
    }

    @Test
    void theLaunchCarriesWhatMotoWouldIgnore() {
        aws.on("RunInstances", Rule.error(400, "DryRunOperation", "Request would have succeeded."));

        bench.tryCreate(ON_DEMAND, bench.body("t3.small", """
                associate_public_ip_address          = false
                security_groups                      = ["sg-0123"]
                ipv6_address_count                   = 2
                key_name                             = "deploy"
                iam_instance_profile                 = "worker"
                availability_zone                    = "us-east-1b"
                placement_group                      = "close"
                tenancy                              = "dedicated"
                ebs_optimized                        = true
                hibernation                          = true
                disable_api_stop                     = true
                instance_initiated_shutdown_behavior = "terminate"
                user_data                            = base64encode("encoded once")
                volume_tags                          = { Disk = "any" }
                credit_specification { cpu_credits = "unlimited" }
                root_block_device {
                  volume_type = "gp3"
                  iops        = 4000
                  throughput  = 200
                  encrypted   = true
                  kms_key_id  = "alias/disks"
                }
                instance_market_options {
                  spot_options {
                    max_price                      = "0.02"
                    spot_instance_type             = "persistent"
                    instance_interruption_behavior = "stop"
                    valid_until                    = "2040-01-01T01:00:00+01:00"
                  }
                }
                """));

        assertThat(aws.requests("RunInstances").getFirst().parameters())
                .contains(
                        entry("NetworkInterface.1.SubnetId", account.subnet),
                        entry("NetworkInterface.1.AssociatePublicIpAddress", "false"),
                        entry("NetworkInterface.1.SecurityGroupId.1", "sg-0123"),
                        entry("NetworkInterface.1.Ipv6AddressCount", "2"),
                        entry("KeyName", "deploy"),
                        entry("IamInstanceProfile.Name", "worker"),
                        entry("Placement.AvailabilityZone", "us-east-1b"),
                        entry("Placement.GroupName", "close"),
                        entry("Placement.Tenancy", "dedicated"),
                        entry("EbsOptimized", "true"),
                        entry("HibernationOptions.Configured", "true"),
                        entry("DisableApiStop", "true"),
                        entry("InstanceInitiatedShutdownBehavior", "terminate"),
                        entry("UserData", "ZW5jb2RlZCBvbmNl"),
                        entry("TagSpecification.2.ResourceType", "volume"),
                        entry("TagSpecification.2.Tag.1.Key", "Disk"),
                        entry("CreditSpecification.CpuCredits", "unlimited"),
                        entry("BlockDeviceMapping.1.DeviceName", "/dev/sda1"),
                        entry("BlockDeviceMapping.1.Ebs.Iops", "4000"),
                        entry("BlockDeviceMapping.1.Ebs.Throughput", "200"),
                        entry("BlockDeviceMapping.1.Ebs.Encrypted", "true"),
                        entry("BlockDeviceMapping.1.Ebs.KmsKeyId", "alias/disks"),
                        entry("InstanceMarketOptions.MarketType", "spot"),
                        entry("InstanceMarketOptions.SpotOptions.MaxPrice", "0.02"),
                        entry("InstanceMarketOptions.SpotOptions.SpotInstanceType", "persistent"),
                        entry("InstanceMarketOptions.SpotOptions.InstanceInterruptionBehavior", "stop"),
                        entry("InstanceMarketOptions.SpotOptions.ValidUntil", "2040-01-01T00:00:00Z"))
                .doesNotContainKeys("SubnetId", "SecurityGroupId.1")
                .doesNotContainValue("");
    }

    @Test
    void aMachineChangesInPlace() {
        String settings = """
                vpc_security_group_ids               = ["%s"]
                user_data                            = "run %s."
                tags                                 = { %2$s = "x" }
                instance_initiated_shutdown_behavior = "%s"
                metadata_options { http_put_response_hop_limit = %d }
                root_block_device {
                  volume_size           = %4$d0
                  delete_on_termination = %s
                }
                ebs_block_device {
                  device_name = "/dev/sdf"
                  volume_size = 5
                  tags        = { %2$s = "y" }
                }
                """;
        ResourceObject before = rig.create(
                ON_DEMAND, bench.body(settings.formatted(account.addGroup("old"), "First", "stop", 1, true)));
        String group = account.addGroup("new");
        // AWS wants new user data in Base64, and moto wants that in Base64 again.
        aws.on("ModifyInstanceAttribute", (request, moto) -> {
            byte[] data = request.parameter("UserData.Value").getBytes(UTF_8);
            return moto.apply(
                    data.length == 0
                            ? request
                            : request.with("UserData.Value", Base64.getEncoder().encodeToString(data)));
        });
        aws.forgetRequests();

        ResourceObject after = rig.apply(
                ON_DEMAND, before, bench.body("m5.large", settings.formatted(group, "Second", "terminate", 2, false)));

        String id = text(ON_DEMAND, before, "id");
        Instance machine = account.machine(id);
        assertThat(bench.changes())
                .startsWith("StopInstances", "ModifyInstanceAttribute", "ModifyInstanceAttribute", "StartInstances");
        assertThat(account.machines()).containsExactly(id);
        assertThat(machine.state().nameAsString()).isEqualTo("running");
        assertThat(machine.instanceTypeAsString()).isEqualTo("m5.large");
        assertThat(machine.securityGroups())
                .extracting(GroupIdentifier::groupId)
                .containsExactly(group);
        assertThat(machine.metadataOptions().httpPutResponseHopLimit()).isEqualTo(2);
        assertThat(account.volume(id, "/dev/sda1").size()).isEqualTo(20);
        assertThat(account.tags(id)).containsOnlyKeys("Second");
        assertThat(account.tags(account.volume(id, "/dev/sdf").volumeId())).containsOnlyKeys("Second");
        assertThat(text(ON_DEMAND, after, "user_data")).isEqualTo("run Second.");
    }

    @Test
    void profileMonitoringAndCreditsChangeWithoutAStop() {
        ResourceObject before = rig.create(ON_DEMAND, bench.body("t3.small", ""));
        // moto has none of these calls, or none without a profile in its IAM.
        for (String action :
                List.of("AssociateIamInstanceProfile", "MonitorInstances", "ModifyInstanceCreditSpecification")) {
            aws.on(action, (request, moto) -> new Reply(200, "<Response/>"));
        }
        aws.once(
                "AssociateIamInstanceProfile",
                Rule.error(
                        400, "InvalidParameterValue", "Value (worker) is invalid. Invalid IAM Instance Profile name"));
        aws.on(
                "DescribeInstances",
                Rule.rewrite(
                        body -> aws.count("MonitorInstances") == 0
                                ? body
                                : body.replaceAll(
                                        "<monitoring>.*?</monitoring>",
                                        "<monitoring><state>pending</state></monitoring><iamInstanceProfile><arn>arn:aws:iam::1:instance-profile/team/worker</arn></iamInstanceProfile>")));
        aws.on(
                "DescribeInstanceCreditSpecifications",
                Rule.rewrite(body -> aws.count("ModifyInstanceCreditSpecification") == 0
                        ? body
                        : body.replace("standard", "unlimited")));
        aws.forgetRequests();

        rig.apply(ON_DEMAND, before, bench.body("t3.small", """
                iam_instance_profile = "worker"
                monitoring           = true
                credit_specification { cpu_credits = "unlimited" }
                """));

        assertThat(bench.changes())
                .containsExactly(
                        "AssociateIamInstanceProfile",
                        "AssociateIamInstanceProfile",
                        "MonitorInstances",
                        "ModifyInstanceCreditSpecification");
    }

    @Test
    void aPasswordIsWaitedForAndIpv6AddressesComeAndGo() {
        aws.ec2()
                .associateSubnetCidrBlock(
                        request -> request.subnetId(account.subnet).ipv6CidrBlock("fd30::/64"));
        aws.on(
                "GetPasswordData",
                (request, moto) -> new Reply(
                        200,
                        "<Response><passwordData>" + (aws.count("GetPasswordData") < 2 ? "" : "\nc2VhbGVk\n")
                                + "</passwordData></Response>"));
        ResourceObject object = null;
        for (int count : List.of(1, 3, 0)) {
            object =
                    rig.apply(ON_DEMAND, object, bench.body("get_password_data = true\nipv6_address_count = " + count));

            assertThat(CloudRig.attributes(ON_DEMAND, object).strings("ipv6_addresses"))
                    .hasSize(count);
            assertThat(text(ON_DEMAND, object, "password_data")).isEqualTo("c2VhbGVk");
        }
    }

    @Test
    void aMachineThatCannotBeChangedIsStartedAgain() {
        ResourceObject object = rig.create(ON_DEMAND, bench.body(""));
        aws.on(
                "ModifyInstanceAttribute",
                Rule.error(400, "InvalidParameterCombination", "Enhanced networking is required."));

        StepResult result =
                rig.change(ON_DEMAND, object, bench.body("m5.large", "")).run().getFirst();

        assertThat(result.error().message()).contains("Enhanced networking is required");
        assertThat(account.machine(text(ON_DEMAND, object, "id")).state().nameAsString())
                .isEqualTo("running");
    }

    @Test
    void driftIsRepairedAndATerminatedMachineIsGone() {
        String body = bench.body("tags = { Name = \"a\" }\nvolume_tags = { Backup = \"daily\" }");
        ResourceObject object = rig.create(ON_DEMAND, body);
        String id = text(ON_DEMAND, object, "id");
        String volume = account.volume(id, "/dev/sda1").volumeId();
        aws.ec2()
                .createTags(
                        request -> request.resources(id, volume).tags(Tags.of(Map.of("Name", "b", "Backup", "never"))));

        rig.apply(ON_DEMAND, object, body);

        assertThat(account.tags(id)).containsEntry("Name", "a").doesNotContainKey("Backup");
        assertThat(account.tags(volume)).containsOnly(entry("Backup", "daily"));
        account.terminate(id);
        assertThat(rig.plan(ON_DEMAND, object, body).refreshed()).isNull();
    }

    @Test
    void onlySomeChangesTakeANewMachine() {
        String group = account.addGroup("web");
        String disks =
                "root_block_device { volume_size = 8 }\nebs_block_device {\n device_name = \"/dev/sdf\"\n volume_size = %d\n iops = 0\n }\n";
        String body = bench.body(
                disks.formatted(5) + "security_groups = [\"" + group + "\"]\nuser_data_base64 = base64gzip(\"x\")\n");
        ResourceObject object = rig.create(ON_DEMAND, body);
        String id = text(ON_DEMAND, object, "id");
        String extra = aws.ec2()
                .createVolume(request -> request.size(1).availabilityZone("us-east-1a"))
                .volumeId();
        bench.assertImports(ON_DEMAND, id, body);
        aws.ec2().attachVolume(request -> request.instanceId(id).volumeId(extra).device("/dev/sdg"));

        rig.assertSettled(ON_DEMAND, object, body);
        Map.of(
                        "ebs_block_device", bench.body(disks.formatted(6)),
                        "instance_type", bench.body("c7g.large", ""),
                        "user_data", bench.body("user_data = \"other!\"\nuser_data_replace_on_change = true"),
                        "instance_market_options", bench.body("instance_market_options {}"))
                .forEach((name, changed) -> assertThat(
                                rig.plan(ON_DEMAND, object, changed).requiresReplace())
                        .containsExactly(name));
    }

    @Test
    void mistakesAreRefusedByName() {
        Map.of(
                        "launch_template { id = \"lt-1\" }", "launch_template",
                        "user_data = format(\"%17000s\", \"!\")", "16384 bytes",
                        "user_data_base64 = \"plain text\"", "Base64",
                        "root_block_device {\n volume_type = \"gp2\"\n iops = 500\n }", "takes no iops",
                        "volume_tags = { a = 1 }\nroot_block_device { tags = { b = 2 } }", "only one of volume_tags",
                        "instance_market_options {\n spot_options { max_price = \"$1\" }\n }", "must be a price")
                .forEach((mistake, words) -> assertThatThrownBy(() -> rig.plan(ON_DEMAND, null, bench.body(mistake)))
                        .hasMessageContaining(words));
    }
}

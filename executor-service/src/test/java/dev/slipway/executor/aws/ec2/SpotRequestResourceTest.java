package dev.slipway.executor.aws.ec2;

import static dev.slipway.executor.aws.ec2.MachineBench.ON_DEMAND;
import static dev.slipway.executor.aws.ec2.MachineBench.SPOT;
import static dev.slipway.executor.aws.ec2.MachineBench.resultOf;
import static dev.slipway.executor.aws.ec2.MachineBench.text;
import static dev.slipway.executor.aws.ec2.MachineBench.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.aws.lab.SpotExchange;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spot requests, and the machines behind them. */
final class SpotRequestResourceTest {
    private final MachineBench bench;
    private final AwsProxy aws;
    private final Ec2Account account;
    private final CloudRig rig;

    SpotRequestResourceTest(@TempDir Path directory) {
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
    void aRequestWaitsForItsMachineAndTagsItAndItsVolumes() {
        SpotExchange exchange = new SpotExchange(aws, account);
        aws.times(
                2,
                "DescribeSpotInstanceRequests",
                Rule.error(
                        400, "InvalidSpotInstanceRequestID.NotFound", "The spot instance request ID does not exist"));
        String settings = """
                spot_price           = "0.05"
                wait_for_fulfillment = false
                tags                 = { Name = "%s" }
                metadata_options {
                  http_tokens                 = "required"
                  http_put_response_hop_limit = 2
                }
                """;
        String body = bench.body(settings.formatted("first"));
        TestBatch batch = rig.change(SPOT, null, body);
        batch.start();
        until(() -> aws.count("DescribeSpotInstanceRequests") >= 4);
        assertThat(batch.results()).isEmpty();

        String machine = exchange.fulfil(request -> {});

        ResourceObject object = resultOf(batch).object();
        String volume = account.volume(machine, "/dev/sda1").volumeId();
        assertThat(text(SPOT, object, "spot_instance_id")).isEqualTo(machine);
        assertThat(text(SPOT, object, "private_ip"))
                .isEqualTo(account.machine(machine).privateIpAddress());
        assertThat(account.machine(machine).metadataOptions().httpTokensAsString())
                .isEqualTo("required");
        assertThat(List.of(machine, volume))
                .allSatisfy(id -> assertThat(account.tags(id)).containsOnly(entry("Name", "first")));
        rig.assertSettled(SPOT, object, body);
        bench.assertImports(SPOT, text(SPOT, object, "id"), body);

        rig.apply(SPOT, object, bench.body(settings.formatted("second") + "volume_tags = { Backup = \"daily\" }"));
        assertThat(List.of(text(SPOT, object, "id"), machine, volume))
                .allSatisfy(id -> assertThat(account.tags(id)).containsEntry("Name", "second"));
        assertThat(account.tags(volume)).containsEntry("Backup", "daily");
    }

    @Test
    void theRequestCarriesWhatMotoWouldIgnore() {
        aws.on(
                "RequestSpotInstances",
                Rule.error(400, "MaxSpotInstanceCountExceeded", "Max spot instance count exceeded"));

        StepResult result = bench.tryCreate(SPOT, bench.body("""
                spot_type                   = "one-time"
                launch_group                = "all"
                valid_until                 = "2040-01-01T00:00:00Z"
                associate_public_ip_address = true
                vpc_security_group_ids      = ["sg-0123"]
                iam_instance_profile        = "worker"
                user_data                   = "a!"
                root_block_device { volume_size = 40 }
                """));

        assertThat(result.error().message()).contains("Max spot instance count exceeded");
        assertThat(aws.requests("RequestSpotInstances").getFirst().parameters())
                .contains(
                        entry("Type", "one-time"),
                        entry("LaunchGroup", "all"),
                        entry("ValidUntil", "2040-01-01T00:00:00Z"),
                        entry("LaunchSpecification.NetworkInterface.1.SubnetId", account.subnet),
                        entry("LaunchSpecification.NetworkInterface.1.AssociatePublicIpAddress", "true"),
                        entry("LaunchSpecification.NetworkInterface.1.SecurityGroupId.1", "sg-0123"),
                        entry("LaunchSpecification.IamInstanceProfile.Name", "worker"),
                        entry("LaunchSpecification.UserData", "YSE="),
                        entry("LaunchSpecification.BlockDeviceMapping.1.Ebs.VolumeSize", "40"))
                .doesNotContainKeys("SpotPrice", "LaunchSpecification.SubnetId")
                .doesNotContainValue("");
    }

    @ParameterizedTest
    @CsvSource({
        "price-too-low, Your Spot request price of 0.001 is lower than the minimum required Spot request fulfillment price of 0.03, false",
        "capacity-not-available, There is no Spot capacity available that matches your request, true"
    })
    void aRequestThatIsHeldBackFailsInAwsWordsAndLeavesNothing(String status, String message, boolean machineOnItsWay) {
        SpotExchange exchange = new SpotExchange(aws, account);
        exchange.hold(status, message);
        if (machineOnItsWay) {
            exchange.fulfilDuringCancellation();
        }

        StepResult result = bench.tryCreate(SPOT, bench.body(""));

        assertThat(result.status()).isEqualTo(StepStatus.FAILED);
        assertThat(result.error().message()).contains(status, message, "has been cancelled");
        assertThat(result.object()).isNull();
        assertThat(exchange.state()).isEqualTo("cancelled");
        assertThat(aws.count("TerminateInstances")).isEqualTo(machineOnItsWay ? 1 : 0);
        assertThat(account.machines()).isEmpty();
    }

    @Test
    void aCancelledRunWithdrawsItsOpenRequest() {
        SpotExchange exchange = new SpotExchange(aws, account);
        TestBatch batch = rig.change(SPOT, null, bench.body(""));
        batch.start();
        until(() -> aws.count("DescribeSpotInstanceRequests") >= 2);

        StepResult result = resultOf(batch.cancel());

        assertThat(result.status()).isEqualTo(StepStatus.CANCELLED);
        assertThat(result.object()).isNull();
        assertThat(exchange.state()).isEqualTo("cancelled");
    }

    @Test
    void aRequestThatCannotBeCancelledStaysInTheState() {
        new SpotExchange(aws, account).hold("price-too-low", "Too low");
        aws.on(
                "CancelSpotInstanceRequests",
                Rule.error(403, "UnauthorizedOperation", "You are not authorized to perform this operation."));

        StepResult result = bench.tryCreate(SPOT, bench.body(""));

        assertThat(result.error().message()).contains("Too low", "not authorized");
        assertThat(account.spotRequests()).containsExactly(text(SPOT, result.object(), "id"));
    }

    @Test
    void aMachineThatAwsTookBackIsReplacedAndItsSuccessorTerminated() {
        SpotExchange exchange = new SpotExchange(aws, account);
        exchange.fulfil(request -> {});
        ResourceObject object = rig.create(SPOT, bench.body(""));

        assertReplacedWithItsSuccessor(exchange, SPOT, object, bench.body(""));
    }

    @Test
    void soIsAnInstanceWithMarketOptions() {
        // moto's RunInstances makes no request, so the test makes one and names it in the machine's description.
        SpotExchange exchange = new SpotExchange(aws, account);
        aws.on("RunInstances", (launch, moto) -> {
            String request = aws.ec2()
                    .requestSpotInstances(spot -> spot.type("persistent")
                            .spotPrice("0.02")
                            .instanceInterruptionBehavior("stop")
                            .launchSpecification(
                                    machine -> machine.imageId(account.image).subnetId(account.subnet)))
                    .spotInstanceRequests()
                    .getFirst()
                    .spotInstanceRequestId();
            account.machines().forEach(account::terminate);
            Rule naming = Rule.rewrite(body -> body.replace(
                    "<instanceLifecycle>",
                    "<spotInstanceRequestId>" + request + "</spotInstanceRequestId><instanceLifecycle>"));
            aws.on("DescribeInstances", naming);
            Reply reply = naming.answer(launch, moto);
            exchange.fulfilledBy(account.machines().getFirst());
            return reply;
        });
        String body = bench.body("""
                instance_market_options {
                  market_type = "spot"
                  spot_options {
                    max_price                      = 0.02
                    spot_instance_type             = "persistent"
                    instance_interruption_behavior = "stop"
                  }
                }
                """);
        ResourceObject object = rig.create(ON_DEMAND, body);
        bench.assertImports(ON_DEMAND, text(ON_DEMAND, object, "id"), body);

        assertReplacedWithItsSuccessor(exchange, ON_DEMAND, object, body);
    }

    @Test
    void aCancelledRequestLastsAsLongAsItsMachine() {
        ResourceObject object = rig.create(SPOT, bench.body(""));
        aws.ec2().cancelSpotInstanceRequests(request -> request.spotInstanceRequestIds(text(SPOT, object, "id")));
        aws.on(
                "DescribeSpotInstanceRequests",
                (request, moto) -> new Reply(
                        200,
                        "<Response><spotInstanceRequestSet><item><spotInstanceRequestId>%s</spotInstanceRequestId><state>cancelled</state></item></spotInstanceRequestSet></Response>"
                                .formatted(text(SPOT, object, "id"))));

        ResourceObject kept = rig.refresh(SPOT, List.of(object)).getFirst();

        assertThat(text(SPOT, kept, "spot_request_state")).isEqualTo("cancelled");
        rig.delete(SPOT, kept);
        assertThat(account.machines()).isEmpty();
    }

    private void assertReplacedWithItsSuccessor(
            SpotExchange exchange, String type, ResourceObject object, String body) {
        exchange.takeBack();
        assertThat(rig.plan(type, object, body).requiresReplace()).containsExactly("instance_state");

        String successor = exchange.fulfil(request -> {});
        InstancePlan plan = rig.plan(type, object, body);
        assertThat(plan.requiresReplace()).containsExactly("instance_state");
        assertThat(text(type, plan.refreshed(), "instance_state")).isEqualTo("terminated");

        aws.forgetRequests();
        rig.delete(type, plan.refreshed());
        assertThat(bench.changes()).startsWith("CancelSpotInstanceRequests", "TerminateInstances");
        assertThat(aws.requests("TerminateInstances").getFirst().parameter("InstanceId.1"))
                .isEqualTo(successor);
        assertThat(account.machines()).isEmpty();
    }
}

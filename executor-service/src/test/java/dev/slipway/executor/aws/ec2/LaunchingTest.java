package dev.slipway.executor.aws.ec2;

import static dev.slipway.executor.aws.ec2.MachineBench.ON_DEMAND;
import static dev.slipway.executor.aws.ec2.MachineBench.SPOT;
import static dev.slipway.executor.aws.ec2.MachineBench.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Ec2Account;
import dev.slipway.executor.aws.lab.Hold;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.step.TestBatch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One launch makes one machine, which is in the state, whatever fails. */
final class LaunchingTest {
    private final MachineBench bench;
    private final AwsProxy aws;
    private final Ec2Account account;
    private final CloudRig rig;

    LaunchingTest(@TempDir Path directory) {
        bench = new MachineBench(directory);
        aws = bench.aws;
        account = bench.account;
        rig = bench.rig;
    }

    @AfterEach
    void close() {
        bench.close();
    }

    @ParameterizedTest
    @CsvSource({ON_DEMAND + ", RunInstances", SPOT + ", RequestSpotInstances"})
    void anExecutorThatTakesOverAdoptsTheMachine(String type, String action) throws InterruptedException {
        String body = bench.body("tags = { Name = \"a\" }");
        TestBatch lost = lostDuring(type, action, body);

        ResourceObject object = lost.takenOver().run().getFirst().object();

        assertThat(aws.count(action)).isEqualTo(1);
        assertThat(account.tags(text(type, object, "id")).get(Intent.TAG))
                .isEqualTo(type.equals(SPOT) ? aws.requests(action).getFirst().parameter("ClientToken") : null);
        assertThat(account.machines())
                .containsExactly(text(type, object, type.equals(SPOT) ? "spot_instance_id" : "id"));
        rig.assertSettled(type, object, body);
    }

    @ParameterizedTest
    @CsvSource({ON_DEMAND + ", RunInstances", SPOT + ", RequestSpotInstances"})
    void aLaterRunAdoptsTheMachineAndFinishesIt(String type, String action) throws InterruptedException {
        String body = bench.body("tags = { Name = \"a\" }\nsource_dest_check = false");
        TestBatch lost = lostDuring(type, action, body);

        rig.nextRun().apply(type, lost.intent().orElseThrow(), body);

        assertThat(account.machines()).singleElement().satisfies(id -> {
            assertThat(account.tags(id)).containsEntry("Name", "a");
            assertThat(account.machine(id).sourceDestCheck()).isFalse();
        });
    }

    @Test
    void aMachineThatWasFoundByItsTagIsKnownByItsIdOnceTheTagIsGone() throws InterruptedException {
        TestBatch second = lostDuring(ON_DEMAND, "RunInstances", bench.body("")).takenOver();
        second.run();

        ResourceObject object = second.takenOver().run().getFirst().object();

        assertThat(aws.count("RunInstances")).isEqualTo(1);
        assertThat(account.machines()).containsExactly(text(ON_DEMAND, object, "id"));
    }

    @Test
    void aTagThatMayNotBeRemovedStays() {
        aws.on("DeleteTags", Rule.error(403, "UnauthorizedOperation", "You are not authorized."));

        ResourceObject object = rig.create(ON_DEMAND, bench.body(""));

        assertThat(account.tags(text(ON_DEMAND, object, "id"))).containsKey(Intent.TAG);
    }

    @Test
    void throttlingAFaultAndALostReplyLeaveOneMachine() {
        aws.once("RunInstances", Rule.loseReply())
                .once("RunInstances", Rule.error(500, "InternalError", "An internal error has occurred."))
                .once("RunInstances", Rule.error(503, "RequestLimitExceeded", "Request limit exceeded."));

        ResourceObject object = rig.create(ON_DEMAND, bench.body(""));

        assertThat(account.machines()).containsExactly(text(ON_DEMAND, object, "id"));
        assertThat(aws.requests("RunInstances"))
                .hasSize(3)
                .extracting(request -> request.parameter("ClientToken"))
                .containsOnly(account.machine(account.machines().getFirst()).clientToken());
    }

    @Test
    void aNewMachineIsWaitedForUntilItShowsAndHasItsAddress() {
        aws.times(
                        2,
                        "DescribeInstances",
                        Rule.rewrite(body -> aws.count("DescribeInstances") == 3
                                ? body.replace("running", "pending")
                                : body.replaceAll("<privateIpAddress>.*?</privateIpAddress>", "")))
                .once("DescribeInstances", (request, moto) -> new Reply(200, "<DescribeInstancesResponse/>"))
                .once(
                        "DescribeInstances",
                        Rule.error(400, "InvalidInstanceID.NotFound", "The instance ID does not exist"))
                .once(
                        "ModifyInstanceAttribute",
                        Rule.error(400, "InvalidInstanceID.NotFound", "The instance ID does not exist"));

        ResourceObject object = rig.create(ON_DEMAND, bench.body("source_dest_check = false"));

        assertThat(aws.requests(AwsProxy.ANY).stream()
                        .map(Request::action)
                        .takeWhile(action -> !action.startsWith("Modify")))
                .filteredOn("DescribeInstances"::equals)
                .hasSize(5);
        assertThat(text(ON_DEMAND, object, "private_ip")).startsWith("127.30.");
    }

    @Test
    void aMachineThatNeverShowsStaysInTheState() {
        aws.on("DescribeInstances", (request, moto) -> new Reply(200, "<DescribeInstancesResponse/>"));
        TestBatch batch = rig.change(ON_DEMAND, null, bench.body("timeouts { create = \"2s\" }"));

        // On a busy machine the launch itself may use up the time, and is then looked for by the next run.
        StepResult result = batch.run().getFirst();

        assertThat(result.error().message()).contains("Timed out");
        aws.clearRules();
        List<ResourceObject> tracked =
                Optional.ofNullable(result.object()).or(batch::intent).stream().toList();
        assertThat(rig.refresh(ON_DEMAND, tracked).stream()
                        .filter(Objects::nonNull)
                        .map(object -> text(ON_DEMAND, object, "id")))
                .isEqualTo(account.machines());
    }

    @ParameterizedTest
    @CsvSource({
        "500, InsufficientInstanceCapacity, We currently do not have sufficient c5.large capacity",
        "400, VcpuLimitExceeded, You have requested more vCPU capacity than your current vCPU limit",
        "400, InvalidAMIID.NotFound, The image id does not exist"
    })
    void aRefusalIsInAwsWordsAndLeavesNothing(int status, String code, String message) {
        aws.on("RunInstances", Rule.error(status, code, message));

        StepResult result = bench.tryCreate(ON_DEMAND, bench.body(""));

        assertThat(result.status()).isEqualTo(StepStatus.FAILED);
        assertThat(result.error().message()).contains(message);
        assertThat(result.object()).isNull();
        assertThat(aws.count("RunInstances")).isEqualTo(1);
    }

    @Test
    void aMachineThatEndsWhileStartingIsReportedWithItsReason() {
        aws.on("RunInstances", (request, moto) -> {
            Reply reply = moto.apply(request);
            account.machines().forEach(account::terminate);
            return reply;
        });
        aws.on(
                "DescribeInstances",
                Rule.rewrite(body -> body.replace(
                        "Client.UserInitiatedShutdown: User initiated shutdown",
                        "Client.VolumeLimitExceeded: Volume limit exceeded")));

        StepResult result = bench.tryCreate(ON_DEMAND, bench.body(""));

        assertThat(result.error().message()).contains("Volume limit exceeded");
        assertThat(result.object()).isNull();
    }

    @Test
    void aFleetIsReadInFewRequestsThoughOneMachineIsUnknown() {
        ResourceObject template = rig.create(ON_DEMAND, bench.body("t3.small", ""));
        String first = text(ON_DEMAND, template, "id");
        account.launch(request -> request.instanceType("t3.small").minCount(39).maxCount(39));
        List<ResourceObject> fleet = Stream.concat(Stream.of("i-0000000000000dead"), account.machines().stream())
                .map(id -> new ResourceObject(
                        template.attributes().replace(first, id), template.schemaVersion(), template.privateData()))
                .toList();
        // A page for each launch, and a delay in which the look-ups gather however busy this machine is.
        aws.on("DescribeVolumes", Rule.delay(Duration.ofMillis(200)));
        aws.on(
                "DescribeInstances",
                (request, moto) -> Rule.delay(Duration.ofMillis(200)).answer(request.with("MaxResults", "1"), moto));
        aws.forgetRequests();

        List<ResourceObject> refreshed = rig.refresh(ON_DEMAND, fleet);

        assertThat(refreshed.getFirst()).isNull();
        assertThat(refreshed.subList(1, 41)).doesNotContainNull();
        assertThat(aws.count(AwsProxy.ANY)).isLessThan(30);
        assertThat(aws.count("DescribeInstanceAttribute")).isZero();
    }

    /** The launch takes effect, and its executor loses the lease before the reply. */
    private TestBatch lostDuring(String type, String action, String body) throws InterruptedException {
        Hold hold = new Hold();
        aws.once(action, hold);
        TestBatch batch = rig.change(type, null, body);
        Thread executor = batch.start();
        hold.awaitReached();
        executor.interrupt();
        executor.join();
        return batch;
    }
}

package dev.slipway.executor.aws;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.aws.AwsSchemas;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Hold;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Session;
import dev.slipway.executor.provider.ProviderException;
import dev.slipway.executor.workplace.Surroundings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.ec2.Ec2Client;

/** How a session's requests meet throttling, faults and silence. */
final class AwsSessionTest {
    private static final String ACTION = "DescribeKeyPairs";

    private final AwsProxy aws = new AwsProxy();
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private final Call call = new Call(cancellation, Duration.ofMinutes(5), text -> {});
    private AwsSession session;

    @BeforeEach
    void open(@TempDir Path home) {
        Attributes arguments = new Attributes(AwsSchemas.ALL.arguments().type()).set("max_retries", 2);
        session = new AwsCloud().open(arguments, new Surroundings(aws.environment(), home, home, true), call);
        // An account's first request to EC2 is slow in moto, and these tests need nothing of it.
        aws.on(
                ACTION,
                (request, moto) -> new Reply(200, "<DescribeKeyPairsResponse><keySet/></DescribeKeyPairsResponse>"));
    }

    @AfterEach
    void close() {
        session.close();
        aws.close();
    }

    @Test
    void throttlingAndALostReplyAreRetried() {
        aws.once(ACTION, Rule.loseReply())
                .once(ACTION, Rule.error(503, "RequestLimitExceeded", "Request limit exceeded."));

        assertThat(session.ec2(call, Ec2Client::describeKeyPairs).keyPairs()).isEmpty();

        assertThat(aws.count(ACTION)).isEqualTo(3);
        assertThat(session.account()).isEqualTo("AWS account " + aws.account() + " (us-east-1)");
    }

    @Test
    void aRequestThatMustNotBeRepeatedOutlastsOnlyThrottling() {
        aws.once(ACTION, Rule.loseReply())
                .once(ACTION, Rule.error(503, "RequestLimitExceeded", "Request limit exceeded."));

        assertFails(() -> session.ec2Once(call, Ec2Client::describeKeyPairs), "aws_no_reply", StepStatus.INTERRUPTED);

        assertThat(aws.count(ACTION)).isEqualTo(2);
    }

    @Test
    void retriesEndAtTheLimit() {
        aws.on(ACTION, Rule.error(500, "InternalError", "An internal error has occurred."));

        assertFails(() -> session.ec2(call, Ec2Client::describeKeyPairs), "InternalError", StepStatus.INTERRUPTED);

        assertThat(aws.count(ACTION)).isEqualTo(3);
    }

    @Test
    void aLackOfCapacityIsARefusalInAwsWords() {
        aws.on(ACTION, Rule.error(500, "InsufficientInstanceCapacity", "There is no c5.large."));

        assertThat(assertFails(
                        () -> session.ec2(call, Ec2Client::describeKeyPairs),
                        "InsufficientInstanceCapacity",
                        StepStatus.FAILED))
                .hasMessage("EC2 answered InsufficientInstanceCapacity: There is no c5.large.");

        assertThat(aws.count(ACTION)).isEqualTo(1);
    }

    @Test
    void aRefusalAfterALostReplyLeavesTheOutcomeInDoubt() {
        aws.on(ACTION, Rule.error(403, "UnauthorizedOperation", "No.")).once(ACTION, (request, moto) -> Reply.LOST);

        assertFails(
                () -> session.ec2(call, Ec2Client::describeKeyPairs), "UnauthorizedOperation", StepStatus.INTERRUPTED);
    }

    @Test
    void aReplyThatComesJustAfterACancellationIsKept() {
        aws.on(ACTION, (request, moto) -> {
            cancellation.complete(null);
            return moto.apply(request);
        });

        assertThat(session.ec2Once(call, Ec2Client::describeKeyPairs).keyPairs())
                .isEmpty();

        assertFails(() -> session.ec2(call, Ec2Client::describeKeyPairs), "cancelled", StepStatus.CANCELLED);
        assertThat(aws.count(ACTION)).isEqualTo(1);
    }

    @Test
    void tenRequestsAreUnderWayAtMost() {
        Hold hold = new Hold();
        aws.on(ACTION, hold);
        try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
            IntStream.range(0, 25)
                    .forEach(unused -> threads.execute(
                            () -> session.ec2(Call.detached(Duration.ofMinutes(5)), Ec2Client::describeKeyPairs)));
            try {
                await().atMost(Duration.ofMinutes(2))
                        .during(Duration.ofMillis(300))
                        .until(() -> aws.count(ACTION) == Session.CALLS_AT_ONCE);
            } finally {
                hold.release();
            }
        }
        assertThat(aws.count(ACTION)).isEqualTo(25);
    }

    private static ProviderException assertFails(Runnable request, String code, StepStatus status) {
        ProviderException failure = assertThrows(ProviderException.class, request::run);
        assertThat(failure.code()).as(failure.getMessage()).isEqualTo(code);
        assertThat(failure.status()).isEqualTo(status);
        return failure;
    }
}

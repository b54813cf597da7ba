package dev.slipway.executor.aws.route53;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.HostedZone;
import dev.slipway.executor.aws.lab.Reply;
import dev.slipway.executor.aws.lab.Route53Limits;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Many records of one zone at once, within Route 53's limits. */
final class ManyRecordsTest {
    private static final String TYPE = "aws_route53_record";
    private static final String CHANGE = "ChangeResourceRecordSets";

    private final AwsProxy aws = new AwsProxy();
    private final HostedZone zone = HostedZone.create(aws, "example.test");
    private CloudRig rig;

    @BeforeEach
    void open(@TempDir Path directory) {
        rig = new CloudRig(directory, aws.environment());
    }

    @AfterEach
    void close() {
        rig.close();
        aws.close();
    }

    @Test
    void threeHundredAreCreatedReadAndDeletedInFewRequests() {
        Route53Limits limits = new Route53Limits(Duration.ofMillis(500));
        aws.on(AwsProxy.ANY, limits);
        List<TestBatch> creations = IntStream.range(0, 300)
                .mapToObj(i -> creation("host-" + i, "A", "\"10.0.%d.%d\"".formatted(i / 250, i % 250)))
                .toList();

        List<ResourceObject> records = Together.map(creations, RecordTest::carryOut);

        assertThat(limits.allSeenInSync()).isTrue();
        assertThat(aws.count(CHANGE)).isLessThanOrEqualTo(30);
        assertThat(zone.values()).hasSize(300).containsEntry("host-299.example.test. A", List.of("10.0.1.49"));

        aws.forgetRequests();
        assertThat(rig.nextRun().refresh(TYPE, records)).isEqualTo(records);
        assertThat(aws.count("ListResourceRecordSets")).isBetween(2, 30);

        Together.map(records.stream().map(record -> rig.deletion(TYPE, record)).toList(), RecordTest::carryOut);
        assertThat(aws.count(CHANGE)).isLessThanOrEqualTo(30);
        assertThat(zone.records()).isEmpty();
        assertThat(limits.allSeenInSync()).isTrue();
        assertThat(limits.throttled()).isZero();
    }

    @Test
    void aBadRecordFailsAloneAndNoRequestIsTooLarge() {
        List<String> refusals = new CopyOnWriteArrayList<>();
        aws.on(AwsProxy.ANY, new Route53Limits(Duration.ZERO)).on(CHANGE, (request, moto) -> {
            // This refusal, unlike the other, does not say which record it is about.
            Reply reply = request.body().contains("secret.")
                    ? Rule.error(403, "AccessDenied", "Not allowed.").answer(request, moto)
                    : moto.apply(request);
            refusals.add(reply.body());
            return reply;
        });
        List<TestBatch> creations =
                new ArrayList<>(List.of(creation("bad", "A", "\"nowhere\""), creation("secret", "A", "\"192.0.2.1\"")));
        for (int i = 0; i < 2; i++) {
            // An UPSERT counts twice, so no two of a kind fit in one request.
            creations.add(creation(
                    "wide-" + i, "A", "for n in range(300) : cidrhost(\"10.0.0.0/16\", n)", "allow_overwrite = true"));
            creations.add(creation("long-" + i, "TXT", "for n in range(5) : format(\"%03500d\", n)"));
        }

        List<StepResult> results = Together.map(creations, batch -> batch.run().getFirst());

        assertThat(results.get(0).error().message()).contains("not a valid IPv4 address", "nowhere");
        assertThat(results.get(1).error().message()).contains("AccessDenied");
        assertThat(results.subList(0, 2))
                .allMatch(result -> result.status() == StepStatus.FAILED && result.object() == null);
        assertThat(results.subList(2, 6)).allMatch(StepResult::succeeded);
        assertThat(zone.records()).hasSize(4);
        assertThat(refusals).noneMatch(refusal -> refusal.contains("over the limit"));
    }

    private TestBatch creation(String name, String type, String values, String... more) {
        return rig.change(
                TYPE,
                null,
                "zone_id = \"%s\"\nname = \"%s\"\ntype = \"%s\"\nttl = 60\nrecords = [%s]\n%s"
                        .formatted(zone.id(), name, type, values, String.join("\n", more)));
    }
}

package dev.slipway.executor.openstack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.openstack.OpenStackSchemas;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.openstack.lab.FaultProxy;
import dev.slipway.executor.openstack.lab.FaultProxy.Fault;
import dev.slipway.executor.openstack.lab.FaultProxy.Hold;
import dev.slipway.executor.step.TestBatch;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Requests and replies that are lost or late. Interrupting a batch stands for an executor that has lost its lease. */
class LostRequestsTest extends OnOpenStack {
    private static final String LAUNCH = "POST /servers";
    private static final ConditionFactory PATIENTLY = Awaitility.await()
            .atMost(Duration.ofMinutes(4))
            .pollInterval(Duration.ofSeconds(2))
            .ignoreExceptions();

    private FaultProxy nova;
    private FaultProxy neutron;

    @BeforeEach
    void interpose() throws IOException {
        nova = new FaultProxy(cloud.url("compute"));
        neutron = new FaultProxy(cloud.url("network"));
        rig.provider("provider \"openstack\" {\nendpoint_overrides = { compute = \"" + nova.url() + "\", network = \""
                + neutron.url() + "\" }\n}");
    }

    @AfterEach
    void closeProxies() {
        Stream.of(nova, neutron).filter(Objects::nonNull).forEach(FaultProxy::close);
    }

    @Test
    void aLaunchIsRepeatedAfterThrottlingButNotAfterALostReply() {
        nova.once(LAUNCH, Fault.status(429)).once(LAUNCH, Fault.status(401)).once(LAUNCH, Fault.lostReply());
        nova.once("GET /servers/detail", Fault.status(503)).once("GET /servers/detail", Fault.lostReply());

        ResourceObject server = rig.create(INSTANCE, PLAIN);

        assertThat(project.serverIds()).containsExactly(id(INSTANCE, server));
        assertThat(nova.count(LAUNCH)).isEqualTo(3);
    }

    @Test
    void whatALostReplyMadeIsFoundAmongOthersLikeIt() {
        String groupId = id(GROUP, rig.create(GROUP, "name = \"same\""));
        String pool = "pool = \"public\"";
        String serverGroup = "name = \"same\"\npolicies = [\"affinity\"]";
        String theirAddress = id(OpenStackSchemas.FLOATING_IP, rig.create(OpenStackSchemas.FLOATING_IP, pool));
        List<String> theirGroups = IntStream.range(0, 5)
                .mapToObj(n -> project.send(
                                "POST",
                                "compute",
                                "/os-server-groups",
                                "{'server_group': {'name': 'same', 'policies': ['affinity']}}")
                        .at("/server_group/id")
                        .asText())
                .toList();
        Stream.of("security-groups", "security-group-rules", "floatingips")
                .forEach(path -> neutron.once("POST /" + path, Fault.lostReply()));
        Stream.of("os-server-groups", "os-keypairs").forEach(path -> nova.once("POST /" + path, Fault.lostReply()));

        assertThat(id(GROUP, rig.create(GROUP, "name = \"same\""))).isNotEqualTo(groupId);
        assertThat(id(OpenStackSchemas.FLOATING_IP, rig.create(OpenStackSchemas.FLOATING_IP, pool)))
                .isNotEqualTo(theirAddress);
        assertThat(id(SERVER_GROUP, rig.create(SERVER_GROUP, serverGroup))).isNotIn(theirGroups);
        rig.create(RULE, "security_group_id = \"" + groupId + "\"\ndirection = \"ingress\"\nethertype = \"IPv4\"");
        assertThat(of(KEY_PAIR, rig.create(KEY_PAIR, "name = \"generated\"")).string("private_key"))
                .contains("PRIVATE KEY");

        assertThat(List.of("security-groups", "security-group-rules", "floatingips"))
                .map(path -> neutron.count("POST /" + path))
                .containsExactly(2L, 1L, 2L);
        assertThat(nova.count("POST /os-server-groups")).isEqualTo(1);
    }

    @Test
    void theNextExecutorCarriesOnWithAServerWhoseReplyWasHeld() throws InterruptedException {
        Hold hold = new Hold();
        nova.once(LAUNCH, hold.reply());
        TestBatch first = loseAt(hold, INSTANCE, PLAIN);

        StepResult result = first.takenOver().run().getFirst();
        hold.release();

        assertThat(result.error()).isNull();
        rig.assertSettled(INSTANCE, result.object(), PLAIN);
        assertThat(project.serverIds()).containsExactly(id(INSTANCE, result.object()));
    }

    /** One test, so that the time for which an executor looks for a launch passes only once. */
    @Test
    void launchesThatArriveLateLeaveNoDuplicateAndAdoptNothingOfOthers() throws InterruptedException {
        String key = "name = \"theirs\"\npublic_key = \"" + PUBLIC_KEY + "\"";
        rig.create(KEY_PAIR, key);
        Hold paused = new Hold();
        Hold dead = new Hold();
        Hold cancelled = new Hold();
        Hold refused = new Hold();
        Fault unanswered = service -> {
            dead.request().answer(service);
            return null;
        };
        nova.once(LAUNCH, paused.request())
                .once(LAUNCH, unanswered)
                .once(LAUNCH, cancelled.request())
                .once("POST /os-keypairs", refused.request());
        List<TestBatch> lost = List.of(
                loseAt(paused, INSTANCE, PLAIN.replace("plain", "paused")),
                loseAt(dead, INSTANCE, PLAIN.replace("plain", "dead")),
                loseAt(cancelled, INSTANCE, PLAIN.replace("plain", "cancelled")),
                loseAt(refused, KEY_PAIR, key));

        List<TestBatch> next = List.of(
                lost.get(0).takenOver(),
                lost.get(1).takenOver(),
                lost.get(2).takenOver().cancel(),
                lost.get(3).takenOver());
        next.forEach(TestBatch::start);
        PATIENTLY.until(() -> next.stream().noneMatch(batch -> batch.results().isEmpty()));
        List<StepResult> results =
                next.stream().map(batch -> batch.results().getFirst()).toList();
        assertThat(results)
                .map(StepResult::status)
                .containsExactly(StepStatus.SUCCEEDED, StepStatus.SUCCEEDED, StepStatus.CANCELLED, StepStatus.FAILED);
        assertThat(results.get(3).error().message()).contains("already exists");
        assertThat(results.get(3).object()).isNull();

        // An executor that is alive takes its late server back. The other one's shows in the next plan.
        assertThat(Stream.of(paused, dead, cancelled).map(hold -> hold.release().status()))
                .containsOnly(202);
        PATIENTLY.untilAsserted(() -> assertThat(project.servers())
                .map(server -> server.path("name").asText())
                .containsExactlyInAnyOrder("paused", "dead", "dead"));
        ResourceObject doubled = results.get(1).object();
        assertThat(of(
                                INSTANCE,
                                rig.nextRun()
                                        .refresh(INSTANCE, List.of(doubled))
                                        .getFirst())
                        .entries("all_metadata"))
                .containsKey("slipway:duplicates");
        rig.apply(INSTANCE, doubled, PLAIN.replace("plain", "dead"));
        assertThat(project.serverIds())
                .containsExactlyInAnyOrder(id(INSTANCE, results.get(0).object()), id(INSTANCE, doubled));
    }

    private TestBatch loseAt(Hold hold, String type, String body) throws InterruptedException {
        TestBatch batch = rig.change(type, null, body);
        Thread executor = batch.start();
        hold.awaitReached();
        executor.interrupt();
        executor.join();
        return batch;
    }
}

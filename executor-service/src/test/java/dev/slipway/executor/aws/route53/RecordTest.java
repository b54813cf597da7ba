package dev.slipway.executor.aws.route53;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.slipway.configuration.schema.Attributes;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.aws.lab.AwsProxy;
import dev.slipway.executor.aws.lab.Hold;
import dev.slipway.executor.aws.lab.HostedZone;
import dev.slipway.executor.aws.lab.Request;
import dev.slipway.executor.aws.lab.Route53Limits;
import dev.slipway.executor.aws.lab.Rule;
import dev.slipway.executor.cloud.CloudRig;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.route53.model.ResourceRecordSet;
import software.amazon.awssdk.services.route53.model.Tag;

/** {@code aws_route53_record} and {@code aws_route53_zone}, against moto behind Route 53's limits. */
final class RecordTest {
    private static final String TYPE = "aws_route53_record";
    private static final String CHANGE = "ChangeResourceRecordSets";
    private static final String ADDRESS = "type = \"A\"\nttl = 60\nrecords = [\"192.0.2.1\"]\n";

    private final AwsProxy aws = new AwsProxy();
    private final HostedZone zone = HostedZone.create(aws, "example.test");
    private CloudRig rig;

    @BeforeEach
    void open(@TempDir Path directory) {
        rig = new CloudRig(directory, aws.environment());
        aws.on(AwsProxy.ANY, new Route53Limits(Duration.ZERO));
    }

    @AfterEach
    void close() {
        rig.close();
        aws.close();
    }

    @Test
    void aRecordIsCreatedRepairedRetypedAndDeleted() {
        ResourceObject record = rig.create(TYPE, body("WWW", ADDRESS));
        assertThat(attributes(record).string("id")).isEqualTo(zone.id() + "_www_A");
        assertThat(attributes(record).string("fqdn")).isEqualTo("www.example.test");

        zone.put("www.example.test.", "A", "192.0.2.99");
        record = carryOut(rig.change(TYPE, record, body("www.example.test.", ADDRESS)));
        assertThat(zone.values()).isEqualTo(Map.of("www.example.test. A", List.of("192.0.2.1")));
        assertThat(rig.plan(TYPE, record, body("other", ADDRESS)).requiresReplace())
                .containsExactly("name");

        aws.forgetRequests();
        record = carryOut(
                rig.change(TYPE, record, body("www", "type = \"CNAME\"\nttl = 0\nrecords = [\"example.org\"]")));
        assertThat(aws.count(CHANGE)).isEqualTo(1);
        assertThat(attributes(record).string("id")).isEqualTo(zone.id() + "_www_CNAME");
        assertThat(zone.values()).isEqualTo(Map.of("www.example.test. CNAME", List.of("example.org")));

        rig.provider("provider \"aws\" { region = \"eu-west-1\" }").delete(TYPE, record);
        assertThat(zone.records()).isEmpty();
    }

    @Test
    void eachKindOfRecordIsSentReadBackAndImported() {
        String key = "k".repeat(300);
        String policy = ADDRESS + "set_identifier = \"%s\"\n%s";
        Map<String, String> bodies = Map.of(
                "_A", body("", ADDRESS),
                "*.apps_A", body("*.apps", ADDRESS),
                "_long._domainkey_TXT",
                        body(
                                "_long._domainkey",
                                "type = \"TXT\"\nttl = 5\nrecords = [\"" + key
                                        + "\", \"one\\\"\\\"two\", \"café <&>\"]"),
                "alias_A",
                        body(
                                "alias",
                                "type = \"A\"\nalias {\nname = \"LB.example.org.\"\nzone_id = \"Z2\"\nevaluate_target_health = true\n}"),
                "pool_A_blue_1",
                        body(
                                "pool",
                                policy.formatted(
                                        "blue_1", "health_check_id = \"h-1\"\nweighted_routing_policy { weight = 0 }")),
                "pool_A_green", body("pool", policy.formatted("green", "weighted_routing_policy { weight = 9 }")),
                "near_A_eu", body("near", policy.formatted("eu", "latency_routing_policy { region = \"eu-west-1\" }")),
                "main_A_first",
                        body("main", policy.formatted("first", "failover_routing_policy { type = \"PRIMARY\" }")),
                "geo_A_west",
                        body(
                                "geo",
                                policy.formatted(
                                        "west",
                                        "geolocation_routing_policy {\ncountry = \"US\"\nsubdivision = \"CA\"\n}")),
                "many_A_one", body("many", policy.formatted("one", "multivalue_answer_routing_policy = true")));

        List<ResourceObject> records = Together.map(List.copyOf(bodies.entrySet()), entry -> {
            ResourceObject record = rig.create(TYPE, entry.getValue());
            assertThat(attributes(record).string("id")).isEqualTo(zone.id() + "_" + entry.getKey());
            InstancePlan imported = rig.planImport(TYPE, attributes(record).string("id"), entry.getValue());
            assertThat(imported.planned()).isEqualTo(imported.refreshed().attributes());
            return record;
        });

        assertThat(zone.values()).containsKeys("example.test. A", "*.apps.example.test. A");
        assertThat(zone.values().get("_long._domainkey.example.test. TXT"))
                .containsExactlyInAnyOrder(
                        '"' + "k".repeat(255) + "\" \"" + "k".repeat(45) + '"',
                        "\"one\" \"two\"",
                        "\"caf\\303\\251 <&>\"");
        assertThat(zone.records()).map(ResourceRecordSet::weight).contains(0L, 9L);
        Together.map(records, record -> carryOut(rig.deletion(TYPE, record)));
        assertThat(zone.records()).isEmpty();
    }

    @Test
    void anotherRoutingPolicyTakesTheRecordsPlaceInOneRequest() {
        String shared = ADDRESS + "set_identifier = \"one\"\n";
        ResourceObject record =
                carryOut(rig.change(TYPE, null, body("www", shared + "weighted_routing_policy { weight = 1 }")));

        carryOut(rig.change(TYPE, record, body("www", shared + "latency_routing_policy { region = \"eu-west-1\" }")));

        assertThat(aws.requests(CHANGE).getLast().body())
                .containsSubsequence("DELETE", "<Weight>", "CREATE", "<Region>");
        assertThat(zone.records()).map(ResourceRecordSet::regionAsString).containsExactly("eu-west-1");
    }

    @Test
    void someoneElsesRecordIsTakenOnlyWithAllowOverwrite() {
        zone.put("www.example.test.", "A", "192.0.2.99");

        TestBatch refused = rig.change(TYPE, null, body("www", ADDRESS));
        assertThat(refused.run().getFirst().error().message())
                .contains("the A record www.example.test already", "allow_overwrite");
        assertThat(refused.intent()).isEmpty();

        carryOut(rig.change(TYPE, null, body("www", ADDRESS + "allow_overwrite = true")));
        assertThat(zone.values()).isEqualTo(Map.of("www.example.test. A", List.of("192.0.2.1")));
    }

    @Test
    void lostRepliesAndBusyAnswersAreOutlasted() {
        aws.once(CHANGE, Rule.loseReply())
                .once(CHANGE, Rule.error(400, "PriorRequestNotComplete", "Still busy."))
                .once(CHANGE, Rule.error(400, "Throttling", "Rate exceeded"));

        carryOut(rig.change(TYPE, null, body("www", ADDRESS)));

        assertThat(zone.records()).hasSize(1);
    }

    @Test
    void anExecutorThatTakesOverAdoptsTheRecordAndWaitsForIt() throws InterruptedException {
        Route53Limits limits = new Route53Limits(Duration.ofMillis(200));
        Hold hold = new Hold();
        aws.clearRules();
        aws.on(AwsProxy.ANY, limits).once(CHANGE, hold);
        TestBatch first = rig.change(TYPE, null, body("www", ADDRESS));
        Thread executor = first.start();
        hold.awaitReached();
        executor.interrupt();
        executor.join();
        hold.release();

        carryOut(first.takenOver());

        assertThat(zone.records()).hasSize(1);
        assertThat(aws.requests("GetChange")).map(Request::target).contains("/2013-04-01/change/C2");
    }

    @Test
    void aRecordWhoseZoneIsGoneIsGone() {
        ResourceObject record = carryOut(rig.change(TYPE, null, body("www", ADDRESS)));
        aws.on("GetHostedZone", Rule.error(404, "NoSuchHostedZone", "No hosted zone found with ID: " + zone.id()));

        rig.nextRun().delete(TYPE, record);

        assertThat(rig.change(TYPE, null, body("www", ADDRESS))
                        .run()
                        .getFirst()
                        .error()
                        .message())
                .contains("No hosted zone found");
    }

    @Test
    void aZoneIsFoundByItsIdOrItsNameAndTags() {
        HostedZone twin = HostedZone.create(aws, "example.test");
        aws.route53()
                .changeTagsForResource(request -> request.resourceType("hostedzone")
                        .resourceId(twin.id())
                        .addTags(Tag.builder().key("env").value("test").build()));
        // One zone to a page.
        aws.on(
                "ListHostedZones",
                (request, moto) -> moto.apply(new Request(
                        "GET",
                        request.target() + (request.target().contains("?") ? "&" : "?") + "maxitems=1",
                        request.headers(),
                        "")));

        Attributes found = rig.data("aws_route53_zone", "name = \"Example.test.\"\ntags = { env = \"test\" }");

        assertThat(found.string("zone_id")).isEqualTo(twin.id());
        assertThat(found.string("name")).isEqualTo("example.test");
        assertThat(found.strings("name_servers")).hasSize(4).startsWith(found.string("primary_name_server"));
        assertThat(rig.data("aws_route53_zone", "zone_id = \"" + zone.id() + "\"")
                        .string("arn"))
                .isEqualTo("arn:aws:route53:::hostedzone/" + zone.id());
        assertThat(rig.tryData("aws_route53_zone", "name = \"example.test\"")
                        .error()
                        .message())
                .contains("More than one", zone.id(), twin.id());
        assertThat(rig.tryData("aws_route53_zone", "name = \"example.test\"\nprivate_zone = true")
                        .error()
                        .message())
                .contains("No private hosted zone");
    }

    @Test
    void aPrivateZoneIsFoundByItsVpc() {
        String id = aws.route53()
                .createHostedZone(request -> request.name("example.test")
                        .callerReference("private")
                        .hostedZoneConfig(config -> config.privateZone(true).comment("Inside"))
                        .vpc(vpc -> vpc.vpcId("vpc-1").vpcRegion(AwsProxy.REGION)))
                .hostedZone()
                .id();

        Attributes found = rig.data("aws_route53_zone", "name = \"example.test\"\nvpc_id = \"vpc-1\"");

        assertThat(id).endsWith(found.string("id"));
        assertThat(found.flag("private_zone")).isTrue();
        assertThat(found.strings("name_servers")).hasSize(4);
    }

    @Test
    void mistakesAreRefusedBeforeAnyRequest() {
        Map.of(
                        "type = \"A\"\nrecords = [\"192.0.2.1\"]",
                        "Set ttl",
                        "type = \"A\"\nttl = 1",
                        "Set one of records, alias",
                        "type = \"A\"\nttl = 1\nrecords = [\"\"]",
                        "null or empty",
                        ADDRESS.replace("\"A\"", "\"a\""),
                        "must be one of A, AAAA",
                        ADDRESS + "weighted_routing_policy { weight = 1 }",
                        "Set set_identifier",
                        ADDRESS + "set_identifier = \"a\"",
                        "Set a routing policy",
                        ADDRESS + "cidr_routing_policy {}",
                        "cidr_routing_policy")
                .forEach((arguments, message) -> assertThatThrownBy(() -> rig.plan(TYPE, null, body("www", arguments)))
                        .isInstanceOf(DiagnosticException.class)
                        .hasMessageContaining(message));
        assertThat(aws.count(AwsProxy.ANY)).isZero();
        assertThat(rig.tryPlan(TYPE, null, "www.example.test", body("www", ADDRESS))
                        .error()
                        .message())
                .contains("ZONE_NAME_TYPE");
    }

    private String body(String name, String arguments) {
        return "zone_id = \"%s\"\nname = \"%s\"\n%s".formatted(zone.id(), name, arguments);
    }

    private static Attributes attributes(ResourceObject record) {
        return CloudRig.attributes(TYPE, record);
    }

    static ResourceObject carryOut(TestBatch batch) {
        StepResult result = batch.run().getFirst();
        assertThat(result.status())
                .as("the step, whose error is %s", result.error())
                .isEqualTo(StepStatus.SUCCEEDED);
        return result.object();
    }
}

package dev.slipway.executor.plugin;

import static dev.slipway.executor.plugin.PluginRig.succeeded;
import static dev.slipway.executor.step.TestExecutor.attribute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** Protocol 5, with HashiCorp's random, tls, local and null providers. */
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class RealPluginsTest {
    @TempDir
    static Path directory;

    private static PluginRig rig;

    @BeforeAll
    static void start() {
        rig = PluginRig.withRealPlugins(directory, Map.of());
    }

    @AfterAll
    static void stop() {
        rig.close();
    }

    @Test
    void aDescriptionHasTheTypesThatWereAskedForAndNearNames() {
        PluginSchema schema = succeeded(rig.run(new DescribePlugin(
                        rig.kind("random_id").plugin, List.of("random_password", "random_strng"), List.of())))
                .schema();

        assertThat(schema.version()).startsWith("3.");
        assertThat(schema.resources()).containsOnlyKeys("random_password");
        assertThat(schema.resources()
                        .get("random_password")
                        .block()
                        .attributes()
                        .get("result"))
                .isEqualTo(new PluginSchema.Attribute("\"string\"", null, false, false, true, true, false));
        assertThat(schema.similar()).containsExactly("random_string");
    }

    @Test
    void anObjectIsCreatedKeptReplacedAndDeleted() {
        PluginRig.Kind string = rig.kind("random_string");
        InstancePlan first = string.plan(null, "length = 12, keepers = {a = local.later}");
        assertThat(attribute(first.planned(), "result").isKnown()).isFalse();
        assertThat(attribute(first.planned(), "upper")).isEqualTo(Value.of(true));

        ResourceObject made = succeeded(
                        rig.run(string.applying(null, "length = 12, keepers = {a = \"b\"}", first.planned())))
                .object();
        assertThat(attribute(made.attributes(), "result").asString()).hasSize(12);

        InstancePlan same = string.plan(made, "length = 12, keepers = {a = \"b\"}");
        assertThat(same.refreshed()).isEqualTo(made);
        assertThat(same.planned()).isEqualTo(made.attributes());

        InstancePlan longer = string.plan(made, "length = 13, keepers = {a = \"b\"}");
        assertThat(longer.requiresReplace()).containsExactly("length");
        assertThat(attribute(longer.planned(), "result").isKnown()).isFalse();

        assertThat(string.ignoring("length").plan(made, "length = 13, keepers = {a = \"b\"}"))
                .isEqualTo(same);
        assertThat(succeeded(string.delete(made)).object()).isNull();
    }

    @Test
    void aFinalPlanThatIsNotTheApprovedOneIsRefused() {
        PluginRig.Kind string = rig.kind("random_string");

        StepResult result = rig.run(string.applying(
                null, "length = 5", string.plan(null, "length = 4").planned()));

        assertThat(result.error().code()).isEqualTo("plan_contradicted");
        assertThat(result.object()).isNull();
    }

    @Test
    void marksComeFromTheSchemaAndTheConfiguration() {
        PluginRig.Kind key = rig.kind("tls_private_key");
        ResourceObject made = key.apply(null, "algorithm = \"ED25519\"");
        assertThat(attribute(made.attributes(), "private_key_openssh").isSensitive())
                .isTrue();
        assertThat(attribute(made.attributes(), "public_key_openssh").isSensitive())
                .isFalse();
        assertThat(key.plan(made, "algorithm = \"ED25519\"").planned()).isEqualTo(made.attributes());

        PluginRig.Kind nothing = rig.kind("null_resource");
        ResourceObject plain = nothing.apply(null, "triggers = {a = \"" + PluginRig.SECRET + "\", b = \"c\"}");
        ResourceObject marked = nothing.apply(plain, "triggers = {a = local.secret, b = \"c\"}");
        Map<String, Value> triggers = attribute(marked.attributes(), "triggers").attributes();
        assertThat(triggers.get("a").isSensitive()).isTrue();
        assertThat(triggers.get("b").isSensitive()).isFalse();
        assertThat(attribute(marked.attributes(), "id")).isEqualTo(attribute(plain.attributes(), "id"));
    }

    @Test
    void nestedBlocksTravelBothWays() {
        String pem = attribute(
                        rig.kind("tls_private_key")
                                .apply(null, "algorithm = \"ED25519\"")
                                .attributes(),
                        "private_key_pem")
                .asString();
        PluginRig.Kind certificate = rig.kind("tls_self_signed_cert");
        String arguments = "private_key_pem = \"%s\", validity_period_hours = 24, allowed_uses = [\"server_auth\"],"
                        .formatted(pem.replace("\n", "\\n"))
                + " subject = [{common_name = \"%s\"}]";

        ResourceObject made = certificate.apply(null, arguments.formatted("one"));

        assertThat(attribute(made.attributes(), "cert_pem").asString()).startsWith("-----BEGIN CERTIFICATE");
        assertThat(certificate.plan(made, arguments.formatted("one")).planned()).isEqualTo(made.attributes());
        assertThat(certificate.plan(made, arguments.formatted("two")).requiresReplace())
                .containsExactly("subject");
    }

    @Test
    void diagnosticsNameTheInstanceAndTheArgument() {
        PluginRig.Kind string = rig.kind("random_string");

        StepResult refused = rig.run(string.planning(
                List.of(string.instance("a", null, "length = 1"), string.instance("b", null, "length = 0"))));
        StepResult warned = rig.run(string.planning(null, "length = 1, number = true"));

        assertThat(refused.status()).isEqualTo(StepStatus.FAILED);
        assertThat(refused.error().diagnostics())
                .extracting(Problem::subject)
                .containsExactly(new Problem.Subject("random_string.b", false, List.of("length")));
        assertThat(succeeded(warned).warnings())
                .extracting(Problem::subject)
                .containsExactly(new Problem.Subject("random_string.a", false, List.of("number")));
    }

    @Test
    void aMistakeInTheProviderBlockIsPlacedThere() {
        PluginRig.Kind key = rig.kind(
                "registry.terraform.io/hashicorp/tls", "tls_private_key", "proxy = [{url = \"ftp://127.0.0.1\"}]");

        StepResult result = rig.run(key.planning(null, "algorithm = \"ED25519\""));

        assertThat(result.error().diagnostics().getFirst().subject())
                .isEqualTo(new Problem.Subject(null, true, List.of("proxy", "0", "url")));
    }

    @Test
    void anObjectIsImported() {
        InstancePlan plan = succeeded(rig.kind("random_integer").importing("7,1,9", "min = 1, max = 9"))
                .plans()
                .getFirst();

        assertThat(attribute(plan.refreshed().attributes(), "result")).isEqualTo(Value.of(7));
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
    }

    @Test
    void anOlderStateIsUpgradedAndANewerOneRefused() {
        PluginRig.Kind string = rig.kind("random_string");
        String fields = """
                {"attributes": {"id": "ab", "result": "ab", "length": 2, "lower": true, "upper": true, "number": false,
                 "special": true, "min_lower": 0, "min_upper": 0, "min_numeric": 0, "min_special": 0}}""";
        String untyped = ValueCodec.encode(Value.object(Map.of()));

        InstancePlan plan = string.plan(new ResourceObject(untyped, 1, "", fields), null);

        assertThat(attribute(plan.refreshed().attributes(), "numeric")).isEqualTo(Value.of(false));
        assertThat(plan.refreshed().schemaVersion()).isGreaterThan(1);
        assertThat(rig.run(string.planning(new ResourceObject(untyped, 99, "", fields), null))
                        .error()
                        .code())
                .isEqualTo("newer_state");
    }

    @Test
    void aPluginWorksInTheCallersDirectoryAndFindsDrift() throws IOException {
        PluginRig.Kind file = rig.kind("local_file");
        ResourceObject made = file.apply(null, "filename = \"made.txt\", content = \"é\"");
        assertThat(directory.resolve("made.txt")).hasContent("é");

        String read = succeeded(file.read("filename = \"made.txt\"")).values().getFirst();
        assertThat(attribute(read, "content")).isEqualTo(Value.of("é"));

        Files.delete(directory.resolve("made.txt"));
        assertThat(file.plan(made, null).refreshed()).isNull();
        assertThat(file.read("filename = \"made.txt\"").error().code()).isEqualTo("plugin_error");
    }

    @Test
    void aFunctionGivesAValueOrAnErrorAboutAnArgument() throws IOException {
        Files.writeString(directory.resolve("plain"), "");
        List<CallFunctions.Call> calls = List.of(".", "absent", "plain").stream()
                .map(path -> new CallFunctions.Call(path, "direxists", List.of(ValueCodec.encode(Value.of(path)))))
                .toList();

        List<CallFunctions.Answer> answers = succeeded(rig.run(new CallFunctions(rig.kind("local_file").plugin, calls)))
                .answers();

        assertThat(ValueCodec.decode(answers.get(0).value())).isEqualTo(Value.of(true));
        assertThat(ValueCodec.decode(answers.get(1).value())).isEqualTo(Value.of(false));
        assertThat(answers.get(2).error()).contains("not a directory");
        assertThat(answers.get(2).argument()).isZero();
    }

    @Test
    void manyInstancesAreAnsweredInOrder() {
        PluginRig.Kind string = rig.kind("random_string");

        List<InstancePlan> plans = succeeded(rig.run(string.planning(IntStream.rangeClosed(1, 100)
                        .mapToObj(i -> string.instance("n" + i, null, "length = " + i))
                        .toList())))
                .plans();

        assertThat(plans.stream()
                        .map(plan -> attribute(plan.planned(), "length").asInt()))
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 100).boxed().toList());
    }
}

package dev.slipway.executor.plugin;

import static dev.slipway.executor.plugin.PluginRig.succeeded;
import static dev.slipway.executor.step.TestExecutor.attribute;
import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.contracts.work.CallFunctions;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.executor.aws.lab.Moto;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The real aws provider against moto. These types are written with the older SDK. */
@Tag("slow")
@EnabledIfEnvironmentVariable(named = "TOFU_PLUGIN_DIR", matches = ".+")
final class AwsPluginTest {
    @TempDir
    static Path directory;

    private static PluginRig rig;

    @BeforeAll
    static void start() {
        rig = PluginRig.withRealPlugins(
                directory, Map.of("AWS_ENDPOINT_URL", Moto.url().toString(), "AWS_EC2_METADATA_DISABLED", "true"));
    }

    @AfterAll
    static void stop() {
        if (rig != null) {
            rig.close();
        }
    }

    private static PluginRig.Kind aws(String type) {
        return rig.kind("registry.terraform.io/hashicorp/aws", type, """
                region = "eu-north-1", access_key = "test", secret_key = "test", default_tags = [{tags = {by = "test"}}]
                """);
    }

    private static String id(ResourceObject object) {
        return attribute(object.attributes(), "id").asString();
    }

    private static void assertUnchanged(InstancePlan plan) {
        assertThat(plan.planned()).isEqualTo(plan.refreshed().attributes());
        assertThat(plan.requiresReplace()).isEmpty();
    }

    @Test
    void aVpcIsCreatedUpdatedImportedReadAndDeleted() {
        PluginRig.Kind vpc = aws("aws_vpc");
        ResourceObject made = vpc.apply(null, "cidr_block = \"127.9.0.0/16\"");
        assertThat(attribute(made.attributes(), "tags_all")).isEqualTo(Value.mapOfStrings(Map.of("by", "test")));
        assertUnchanged(vpc.plan(made, "cidr_block = \"127.9.0.0/16\""));

        String named = "cidr_block = \"127.9.0.0/16\", tags = {Name = \"a\"}";
        ResourceObject updated = vpc.apply(made, named);
        assertThat(id(updated)).isEqualTo(id(made));
        assertUnchanged(vpc.plan(updated, named));
        assertUnchanged(aws("aws_vpc").ignoring("tags").plan(updated, named.replace("\"a\"", "\"b\"")));
        assertThat(vpc.plan(updated, "cidr_block = \"127.8.0.0/16\"").requiresReplace())
                .containsExactly("cidr_block");

        assertUnchanged(succeeded(vpc.importing(id(made), named)).plans().getFirst());
        assertThat(vpc.importing("vpc-00000000", named).error().code()).isEqualTo("import_missing");
        String read = succeeded(vpc.read("id = \"" + id(made) + "\"")).values().getFirst();
        assertThat(attribute(read, "cidr_block")).isEqualTo(Value.of("127.9.0.0/16"));

        succeeded(vpc.delete(updated));
        assertThat(vpc.plan(updated, null).refreshed()).isNull();
    }

    @Test
    void aSetOfBlocksWithUnknownValuesIsPlannedAndApplied() {
        PluginRig.Kind table = aws("aws_dynamodb_table");
        String arguments = """
                name = "things", billing_mode = "PAY_PER_REQUEST", hash_key = "a", range_key = "b",
                attribute = [{name = "a", type = "S"}, {name = "b", type = %s}], timeouts = {create = "5m"}
                """;
        String known = arguments.formatted("\"N\"");
        String approved = table.plan(null, arguments.formatted("local.later")).planned();

        ResourceObject made =
                succeeded(rig.run(table.applying(null, known, approved))).object();

        assertThat(attribute(made.attributes(), "attribute").elements()).hasSize(2);
        assertThat(made.privateData()).asBase64Decoded().asString().contains("\"create\":300000000000");
        assertUnchanged(table.plan(made, known));
        succeeded(table.delete(made));
    }

    @Test
    void aFunctionReturnsAnObject() {
        String arn = ValueCodec.encode(Value.of("arn:aws:iam::444455556666:role/example"));
        CallFunctions call = new CallFunctions(
                aws("aws_vpc").plugin, List.of(new CallFunctions.Call("k", "arn_parse", List.of(arn))));

        String parsed = succeeded(rig.run(call)).answers().getFirst().value();

        assertThat(attribute(parsed, "account_id")).isEqualTo(Value.of("444455556666"));
    }
}

package dev.slipway.planner.runs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.tasks.RootModule;
import dev.slipway.configuration.tasks.TaskRules;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.NewStep;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Firing.Purpose;
import dev.slipway.contracts.tasks.Placement;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskProvider;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.contracts.work.ProviderWork;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.hcl.value.ValueCodec;
import dev.slipway.hcl.value.ValueJson;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.tasks.TaskRuns;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A task's runs under both drivers, through the real engines. */
final class TaskRunsTest {
    private static final String WATCHING = "\"condition\": {\"services\": {\"names\": [\"shop\"]}}";
    private static final Driver SLIPWAY =
            new Driver(null, fields("{\"aws\": {\"source\": \"hashicorp/aws\"}, \"unused\": \"1.0\"}"));
    private static final Driver TERRAFORM = new Driver(
            new Driver.Terraform(
                    "/opt",
                    null,
                    false,
                    false,
                    "consul",
                    fields("{\"path\": \"cts/terraform\", \"access_token\": \"backend-token\"}"),
                    Map.of("CONSUL_HTTP_TOKEN", "consul-token", "CONSUL_HTTP_ADDR", "localhost:8500")),
            SLIPWAY.requiredProviders());
    private static final TaskProvider AWS = new TaskProvider(
            "aws",
            "west",
            fields("""
                    {"region": "us-west-2", "access_key": "AKID", "secret_key": "top\\"secret", "max_retries": 3,
                     "default_tags": {"tags": {"team name": "${ops}"}},
                     "assume_role": [{"role_arn": "arn:aws:iam::1:role/a"}, {"role_arn": "arn:aws:iam::1:role/b"}]}"""),
            Set.of("default_tags", "assume_role"),
            Map.of("PANEL", "from-the-vault", "DEBUG", "1"));
    private static final Map<String, JsonNode> CATALOG = fields("""
            {"services": {"s1.n.dc1": {
              "id": "s1", "name": "shop", "kind": "", "address": "10.0.0.1", "port": 80, "meta": {}, "tags": ["a"],
              "namespace": "", "status": "passing", "node": "n", "node_id": "", "node_address": "10.0.0.1",
              "node_datacenter": "dc1", "node_tagged_addresses": {}, "node_meta": {}, "cts_user_defined_meta": {}}}}""");

    @Test
    void onlyOurEngineRollsATaskOut() {
        String options = WATCHING + ", \"batch_size\": \"1,25%\", \"max_failures\": 2";
        Task own = task(SLIPWAY, "bundle", options);
        Task other = task(TERRAFORM, "bundle", options);

        assertThat(TaskRuns.request(own, Purpose.APPLY, CATALOG)
                        .settings()
                        .options()
                        .rollout())
                .isEqualTo(new Rollout("1,25%", "2"));
        assertThat(TaskRules.check(other.source(), other.setup()))
                .extracting(TaskRules.Mistake::field)
                .containsExactly("batch_size", "max_failures");
    }

    @Test
    void ourEngineGivesTheModuleItsInputsAsData() {
        Task task = task(SLIPWAY, "bundle", """
                "condition": {"webhook": {}}, "variables": {"ports": "[1, 2]"},
                "module_input": {"services": {"names": ["shop"]}, "consul_kv": {"path": "k"}}""");
        Map<String, JsonNode> inputs = new HashMap<>(CATALOG);
        inputs.putAll(fields("""
                {"consul_kv": {"k": "\\"${x}"}, "webhook": {"event": "push", "delivery": "1", "payload": [{"ref": null}]}}"""));
        World world = new World(1);
        world.files.putAll(rootModule(task));
        world.files.put("m/main.tf", """
                variable "services" {}
                variable "consul_kv" {}
                variable "webhook" {}
                variable "ports" {}
                resource "terraform_data" "a" {
                  input = jsonencode([var.services["s1.n.dc1"].port, var.consul_kv.k, var.webhook.payload, var.ports])
                }
                """);
        world.variables =
                TaskRuns.request(task, Purpose.APPLY, inputs).settings().variables();
        World.Result result = world.apply(world.files.get("main.tf"));

        assertThat(result.error()).isNull();
        assertThat(result.view().warnings()).isEmpty();
        String attributes =
                world.state.get("module.web.terraform_data.a").object().attributes();
        assertThat(ValueCodec.decode(attributes)
                        .attribute("input")
                        .orElseThrow()
                        .asString())
                .isEqualTo("[80,\"\\\"${x}\",[{\"ref\":null}],[1,2]]");
    }

    @Test
    void ourEngineConfiguresABuiltInProviderFromFilesWithNoSecret() {
        Task task = task(
                SLIPWAY,
                "bundle",
                WATCHING + ", \"providers\": [\"aws.west\", \"null\"], \"variables\": {\"aws\": \"1\"}");
        Map<String, String> files = new HashMap<>(rootModule(task));
        assertThat(files).isEqualTo(RootModule.files(task.source(), task.setup(), "./m"));
        assertThat(files.toString()).doesNotContain("AKID", "unused", "backend");
        files.put("m/main.tf", """
                variable "services" {}
                variable "aws" {}
                data "aws_route53_zone" "a" { name = "example.com" }
                """);
        NewRun run = TaskRuns.request(task, Purpose.PLAN, CATALOG);
        Decisions decisions = Engines.of(snapshot(run, false, List.of(), List.of()), id -> new TextBundle(files))
                .advance(List.of());

        assertThat(decisions.ending()).isNull();
        NewBatch batch = decisions.batches().getFirst();
        ProviderWork call = (ProviderWork) batch.input().steps().getFirst().work();
        JsonNode arguments = Json.read(ValueJson.encode(ValueCodec.decode(call.providerArguments())), JsonNode.class);
        assertThat(arguments.at("/region").asText()).isEqualTo("us-west-2");
        assertThat(arguments.at("/assume_role/1/role_arn").asText()).endsWith("role/b");
        assertThat(arguments.findValue("team name").asText()).isEqualTo("${ops}");
        assertThat(batch.input().secrets()).contains("top\"secret").doesNotContain("us-west-2");
        assertThat(run.settings().caller().environment()).containsKeys("PANEL", "PATH");
    }

    @Test
    void anInputThatWasNotReadIsNeverEmptyButInADestroy() {
        Task task = task(SLIPWAY, "bundle", WATCHING);
        assertThatThrownBy(() -> TaskRuns.request(task, Purpose.APPLY, Map.of()))
                .hasMessageContaining("services");
        assertThat(TaskRuns.request(task, Purpose.DESTROY, Map.of()).settings().variables())
                .isEqualTo(fields("{\"services\": {}}"));
    }

    @Test
    void aConditionThatIsNoInputGivesNothing() {
        for (String condition : List.of("services", "catalog_services", "consul_kv", "webhook")) {
            Task task = task(
                    SLIPWAY,
                    "bundle",
                    "\"condition\": {\"%s\": {\"use_as_module_input\": false}}".formatted(condition));
            assertThat(TaskRuns.request(task, Purpose.APPLY, CATALOG).settings().variables())
                    .isEqualTo(fields("{\"services\": {}}"));
        }
    }

    @ParameterizedTest
    @CsvSource({"/a/w/t, /a/m, ../../m", "/a/w, /a/w/m, ./m", "/a/w/t, /a, ../../", "/a, /a/..m, ./..m"})
    void aRelativeSourceIsALocalOne(String directory, String module, String source) {
        TaskSpec spec = task(SLIPWAY, null, WATCHING).spec();
        assertThat(RootModule.source(new TaskSource(spec, List.of(), new Placement(directory, module, null)), true))
                .isEqualTo(source);
    }

    @Test
    void terraformGetsItsFilesInOneStepWithTheSecretsToMask() {
        Task task = task(TERRAFORM, null, WATCHING + ", \"providers\": [\"aws\"]");
        NewRun run = TaskRuns.request(task, Purpose.APPLY, CATALOG);
        assertThat(Json.read(Json.text(run), NewRun.class)).isEqualTo(run);
        assertThat(run.settings().bundle()).isEqualTo(RunSettings.NO_BUNDLE);
        Decisions.Planned planned =
                engine(run, false, List.of(), List.of()).advance(List.of()).planned();

        Engine applying = engine(run, true, List.of(), List.of());
        NewBatch batch = applying.advance(List.of()).batches().getFirst();
        assertThat(Json.read(Json.text(batch), NewBatch.class)).isEqualTo(batch);
        assertThat(planned.steps())
                .extracting(NewStep::id)
                .containsExactly(batch.input().steps().getFirst().id());
        RunTerraform work = (RunTerraform) batch.input().steps().getFirst().work();
        assertThat(work.files().get("main.tf"))
                .contains("source = \"/workspace/m\"", "backend \"consul\"")
                .doesNotContain("AKID");
        assertThat(work.files().get("variables.tf")).contains("sensitive = true");
        assertThat(work.files().get("providers.auto.tfvars")).contains("access_key = \"AKID\"");
        assertThat(work.files().get("terraform.tfvars")).contains("\"s1.n.dc1\" = {");
        assertThat(work.environment()).isEqualTo(AWS.environment());
        assertThat(batch.input().secrets())
                .contains(
                        "AKID",
                        "top\"secret",
                        "top\\\"secret",
                        "from-the-vault",
                        "consul-token",
                        "backend-token",
                        "callers-token")
                .doesNotContain("us-west-2", "1", "3", "localhost:8500", "cts/terraform", "/usr/bin:/bin");

        BatchOutcome success = new BatchOutcome(batch.id(), StepResult.of(StepStatus.SUCCEEDED));
        assertThat(applying.advance(List.of(success)).ending().error()).isNull();

        assertThat(engine(run, true, List.of(batch), List.of())
                        .advance(List.of())
                        .none())
                .isTrue();
        BatchOutcome failure =
                new BatchOutcome(batch.id(), StepResult.of(StepStatus.FAILED, "terraform_missing", "None."));
        assertThat(engine(run, true, List.of(batch), List.of(failure))
                        .advance(List.of())
                        .ending()
                        .error())
                .isEqualTo(ApiError.of("terraform_missing", "None."));
    }

    @Test
    void terraformsPlanBecomesTheRuns() {
        NewRun run = TaskRuns.request(task(TERRAFORM, "bundle", WATCHING), Purpose.PLAN, CATALOG);
        Decisions first = engine(run, false, List.of(), List.of()).advance(List.of());
        assertThat(first.steps()).extracting(NewStep::kind).containsExactly("terraform:plan");
        assertThat(run.settings().options().terraform().work().files().get("main.tf"))
                .contains("source = \"./m\"");

        RunTerraform.Planned plan = new RunTerraform.Planned(new ChangeCounts(1, 0, 0, 0), "Plan: 1 to add");
        BatchOutcome outcome =
                new BatchOutcome(first.batches().getFirst().id(), StepResult.read(List.of(Json.text(plan))));
        Decisions.Planned planned = engine(run, false, first.batches(), List.of(outcome))
                .advance(List.of())
                .planned();
        assertThat(planned.view().text()).isEqualTo(plan.text());
        assertThat(planned.view().changes()).isEqualTo(plan.changes());
    }

    private static Task task(Driver driver, String bundle, String rest) {
        TaskSpec spec = Json.read("{\"name\": \"web\", \"module\": \"./m\", " + rest + "}", TaskSpec.class);
        return new Task(
                new TaskSource(spec, List.of(), new Placement("/workspace", "/workspace/m", bundle)),
                new TaskSetup(
                        "owner",
                        new Caller("/", "/home/me", Map.of("PATH", "/usr/bin:/bin", "TF_TOKEN_x", "callers-token")),
                        "/",
                        new BufferPeriod(false, "0s", "0s"),
                        new ConsulAccess(
                                URI.create("http://localhost:8500"), null, null, TlsSettings.DEFAULT, Duration.ZERO),
                        driver,
                        List.of(AWS),
                        "UTC"),
                new RunSettings.Limits(8 << 20, 200, 100_000, 1_000_000));
    }

    private static Map<String, String> rootModule(Task task) {
        return RootModule.files(task.source(), task.setup().withoutSecrets(), RootModule.source(task.source(), true));
    }

    private static Engine engine(NewRun run, boolean applying, List<NewBatch> recorded, List<BatchOutcome> outcomes) {
        return Engines.of(snapshot(run, applying, recorded, outcomes), id -> {
            throw new AssertionError("The planner reads no bundle for Terraform");
        });
    }

    private static RunSnapshot snapshot(
            NewRun run, boolean applying, List<NewBatch> recorded, List<BatchOutcome> outcomes) {
        return new RunSnapshot(
                "run",
                run.action(),
                applying ? RunStatus.APPLYING : RunStatus.PLANNING,
                run.settings(),
                "seed",
                Instant.EPOCH,
                applying ? Instant.EPOCH : null,
                applying ? null : new StackState("lineage", 0, List.of(), Map.of(), List.of()),
                null,
                Set.copyOf(recorded.stream().map(NewBatch::id).toList()),
                outcomes,
                outcomes.size());
    }

    private static Map<String, JsonNode> fields(String object) {
        Map<String, JsonNode> fields = new HashMap<>();
        Json.read(object, JsonNode.class).forEachEntry(fields::put);
        return fields;
    }
}

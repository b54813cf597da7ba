package dev.slipway.executor.terraform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.slipway.configuration.tasks.InputVariable;
import dev.slipway.configuration.tasks.RootModule;
import dev.slipway.configuration.tasks.RootProvider;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.tasks.BufferPeriod;
import dev.slipway.contracts.tasks.ConsulAccess;
import dev.slipway.contracts.tasks.Driver;
import dev.slipway.contracts.tasks.Placement;
import dev.slipway.contracts.tasks.TaskProvider;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.contracts.tasks.TaskSource;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.contracts.tasks.TlsSettings;
import dev.slipway.contracts.work.RunTerraform;
import dev.slipway.contracts.work.RunTerraform.Operation;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.executor.ssh.fleet.Programs;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.executor.terraform.lab.ConsulAgent;
import dev.slipway.executor.workplace.LocalPolicy;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** A task on the local server, with a real OpenTofu that can reach no registry. Change its fields, then run it. */
final class TestTask implements AutoCloseable {
    static final String DECLARATIONS = "variable \"services\" {}\nvariable \"consul_kv\" {}\n";

    /** Its provisioner notes each start, and waits for the file {@code go}. */
    static final String GATED = """
            resource "terraform_data" "first" {
              provisioner "local-exec" { command = "echo first >>made" }
            }
            resource "terraform_data" "gated" {
              depends_on = [terraform_data.first]
              provisioner "local-exec" {
                command = "echo gated >>made; touch begun; while [ -e begun ] && [ ! -e go ]; do sleep 0.05; done"
              }
            }
            """;

    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    /** No name is the start of another. */
    final String name = "task-%03d".formatted(NAMES.incrementAndGet());

    final Path tofu = Programs.find("tofu").orElseThrow();
    final Path root;
    final Path module;
    final Map<String, String> callers = new HashMap<>();
    final Map<String, JsonNode> backendArguments = new HashMap<>();
    final Map<String, JsonNode> variables = new HashMap<>();
    final Map<String, JsonNode> required = new HashMap<>();
    final List<TaskProvider> providers = new ArrayList<>();
    final ObjectNode keys = Json.MAPPER.createObjectNode();
    Path directory;
    String path = tofu.toString();
    String version;
    String backend = "consul";
    String token = ConsulAgent.MANAGEMENT_TOKEN;
    boolean log;
    boolean persistLog;
    boolean relative;

    private final ConsulAgent consul;
    private final List<TestExecutor> executors = new ArrayList<>();

    TestTask(Path root, ConsulAgent consul) {
        this.root = root;
        this.consul = consul;
        this.module = root.resolve("module");
        this.directory = root.resolve("work/" + name);
        Path settings =
                Programs.write(root.resolve("tofurc"), """
                provider_installation {
                  filesystem_mirror { path = %s }
                }
                """.formatted(Json.text(System.getenv("TOFU_PLUGIN_DIR"))));
        callers.putAll(Map.of("PATH", "/usr/bin:/bin", "HOME", root.toString()));
        callers.put("TF_CLI_CONFIG_FILE", settings.toString());
        backendArguments.put("address", json(consul.address()));
        backendArguments.put("path", json("consul-terraform-sync/terraform"));
        backendArguments.put("gzip", json(true));
        module("resource \"terraform_data\" \"a\" { input = var.consul_kv }");
    }

    static JsonNode json(Object value) {
        return Json.MAPPER.valueToTree(value);
    }

    static void until(Callable<Boolean> condition) {
        await().atMost(PATIENCE).pollInterval(Duration.ofMillis(20)).until(condition);
    }

    static TestBatch succeeded(TestBatch batch) {
        assertThat(batch.results()).as(batch::output).singleElement().matches(StepResult::succeeded);
        return batch;
    }

    static List<String> commands(TestBatch batch) {
        return batch.notices().stream()
                .filter(notice -> notice.startsWith("Running "))
                .map(notice -> notice.replaceFirst("^Running .*?/(?:tofu|terraform) (\\S+).*", "$1"))
                .toList();
    }

    void module(String text) {
        Programs.write(module.resolve("main.tf"), DECLARATIONS + text + "\n");
    }

    RunTerraform work(Operation operation) {
        Map<String, String> names = new HashMap<>();
        variables.keySet().forEach(variable -> names.put(variable, ""));
        TaskSpec.Condition condition =
                new TaskSpec.Condition(null, null, new TaskSpec.ConsulKv("k", true, null, null, true), null, null);
        List<String> references =
                providers.stream().map(TaskProvider::reference).toList();
        TaskSource task = new TaskSource(
                new TaskSpec(name, null, true, "./module", null, references, names, null, condition, null),
                List.of(),
                new Placement(directory.toString(), module.toString(), null));
        Driver.Terraform program = new Driver.Terraform(
                path, version, log, persistLog, backend, backendArguments, Map.of("CONSUL_HTTP_TOKEN", token));
        TaskSetup setup = new TaskSetup(
                "test",
                caller(),
                root.toString(),
                new BufferPeriod(false, "0s", "0s"),
                new ConsulAccess(consul.url(), token, null, TlsSettings.DEFAULT, Duration.ofSeconds(30)),
                new Driver(program, required),
                providers,
                "UTC");
        Map<String, JsonNode> arguments = new HashMap<>();
        Map<String, String> environment = new HashMap<>();
        for (RootProvider provider : RootProvider.of(task, setup)) {
            arguments.put(provider.variable(), provider.value());
            environment.putAll(provider.settings().environment());
        }
        Map<String, String> files = new HashMap<>(RootModule.files(task, setup, RootModule.source(task, relative)));
        files.putAll(RootModule.valueFiles(
                Map.of("services", InputVariable.SERVICES.empty(), "consul_kv", keys), arguments, variables));
        return new RunTerraform(operation, name, program, files, environment);
    }

    Caller caller() {
        return new Caller(directory.toString(), root.toString(), Map.copyOf(callers));
    }

    /** Each is a new one, so nothing is remembered but what is on disk. */
    TestExecutor executor() {
        executors.add(new TestExecutor(new LocalPolicy(true, false, root, Map.of()), caller()));
        return executors.getLast();
    }

    TestBatch batch(Operation operation) {
        return executor().bareBatch(work(operation)).within(PATIENCE);
    }

    TestBatch run(Operation operation) {
        TestBatch batch = batch(operation);
        batch.run();
        return batch;
    }

    TestBatch apply() {
        return succeeded(run(Operation.APPLY));
    }

    RunTerraform.Planned plan() {
        StepResult result = succeeded(run(Operation.PLAN)).results().getFirst();
        return Json.read(result.values().getFirst(), RunTerraform.Planned.class);
    }

    StepResult result(Operation operation) {
        return run(operation).results().getFirst();
    }

    /** Starts OpenTofu in the working directory, as a person or another tool would. */
    Process byHand(String... arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(Stream.of(tofu.toString()), Stream.of(arguments))
                        .toList())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        root.resolve("by-hand.log").toFile()));
        builder.environment().clear();
        builder.environment().putAll(callers);
        builder.environment().putAll(Map.of("CONSUL_HTTP_TOKEN", token, "CHECKPOINT_DISABLE", "1"));
        Process process = builder.start();
        process.getOutputStream().close();
        return process;
    }

    void runByHand(String... arguments) throws IOException, InterruptedException {
        assertThat(byHand(arguments).waitFor())
                .as(() -> Programs.read(root.resolve("by-hand.log")))
                .isZero();
    }

    void awaitGate() {
        until(() -> Files.exists(directory.resolve("begun")));
    }

    void openGate() {
        Programs.write(directory.resolve("go"), "");
    }

    String read(String file) {
        return Programs.read(directory.resolve(file));
    }

    /** The addresses in the stored state, without the task's module, and with the status of a tainted one. */
    List<String> stored() {
        return consul.state(name)
                .path("resources")
                .valueStream()
                .map(resource -> (resource.path("module").asText().replace("module." + name, "") + "."
                                + resource.path("type").asText() + "."
                                + resource.path("name").asText() + " "
                                + resource.at("/instances/0/status").asText())
                        .substring(1)
                        .strip())
                .toList();
    }

    @Override
    public void close() {
        executors.forEach(TestExecutor::close);
    }
}

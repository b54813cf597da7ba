package dev.slipway.executor.cloud;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.evaluation.Evaluation;
import dev.slipway.configuration.evaluation.Phase;
import dev.slipway.configuration.evaluation.Variables;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.executor.workplace.LocalPolicy;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.ValueCodec;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Takes the bodies of resource blocks through the real decoder and the executor's steps, as the local server would for
 * a caller with the given variables. All its steps belong to one run, and so share a session, until {@link #nextRun}.
 */
public final class CloudRig implements AutoCloseable {
    private final TestExecutor executor;
    private String providerBlock = "";
    private int run;

    /** The directory is the caller's home too. */
    public CloudRig(Path directory, Map<String, String> environment) {
        Map<String, String> variables = new HashMap<>(Map.of("AWS_EC2_METADATA_DISABLED", "true"));
        variables.putAll(environment);
        this.executor = new TestExecutor(
                new LocalPolicy(true, false, directory, Map.of()),
                new Caller(directory.toString(), directory.toString(), variables));
    }

    /** Takes a whole block, such as {@code provider "aws" { region = "eu-west-1" }}. */
    public CloudRig provider(String block) {
        providerBlock = block;
        return this;
    }

    public CloudRig nextRun() {
        run++;
        return this;
    }

    public static Attributes attributes(String type, ResourceObject object) {
        return new Attributes(BuiltInSchemas.of(type).type(), ValueCodec.decode(object.attributes()));
    }

    /** Creates or updates, and checks that the next plan is empty. */
    public ResourceObject apply(String type, ResourceObject prior, String body) {
        ResourceObject object =
                succeeded(change(type, prior, body).run().getFirst()).object();
        assertSettled(type, object, body);
        return object;
    }

    public ResourceObject create(String type, String body) {
        return apply(type, null, body);
    }

    /** Checks that a refresh shows no drift, and the plan no change. */
    public void assertSettled(String type, ResourceObject object, String body) {
        InstancePlan next = plan(type, object, body);
        assertThat(next.refreshed()).as("the refreshed object").isNotNull();
        assertThat(next.refreshed().attributes()).as("the refreshed object").isEqualTo(object.attributes());
        assertThat(next.planned()).as("the next plan").isEqualTo(object.attributes());
        assertThat(next.requiresReplace()).isEmpty();
    }

    /** Refreshes the prior object, if there is one, and plans. */
    public InstancePlan plan(String type, ResourceObject prior, String body) {
        return succeeded(tryPlan(type, prior, null, body)).plans().getFirst();
    }

    public InstancePlan planImport(String type, String id, String body) {
        return succeeded(tryPlan(type, null, id, body)).plans().getFirst();
    }

    public StepResult tryPlan(String type, ResourceObject prior, String importId, String body) {
        Decoded block = decode("resource", type, body);
        return run(new PlanResources(
                BuiltInSchemas.of(type).provider(),
                type,
                true,
                IgnoredChanges.NONE,
                List.of(new PlanResources.Instance(type + ".a", prior, importId, block.arguments(), false)),
                block.provider()));
    }

    /** What each object is now, or null. An {@linkplain TestBatch#intent intent} gives what a later run would adopt. */
    public List<ResourceObject> refresh(String type, List<ResourceObject> objects) {
        return succeeded(run(new PlanResources(
                        BuiltInSchemas.of(type).provider(),
                        type,
                        true,
                        IgnoredChanges.NONE,
                        objects.stream()
                                .map(object -> new PlanResources.Instance(type + ".a", object, null, null, false))
                                .toList(),
                        providerArguments())))
                .plans()
                .stream()
                .map(InstancePlan::refreshed)
                .toList();
    }

    /** Plans a creation or an update, and gives the batch that would carry it out. */
    public TestBatch change(String type, ResourceObject prior, String body) {
        InstancePlan plan = plan(type, prior, body);
        assertThat(plan.requiresReplace())
                .as("the changes that take a new object")
                .isEmpty();
        Decoded block = decode("resource", type, body);
        return batch(new ApplyResource(
                BuiltInSchemas.of(type).provider(),
                type,
                plan.refreshed(),
                block.arguments(),
                plan.planned(),
                IgnoredChanges.NONE,
                block.provider()));
    }

    public TestBatch deletion(String type, ResourceObject object) {
        return batch(new ApplyResource(
                BuiltInSchemas.of(type).provider(),
                type,
                object,
                null,
                null,
                IgnoredChanges.NONE,
                providerArguments()));
    }

    /** Deletes, and checks that the object reads as gone. */
    public void delete(String type, ResourceObject object) {
        succeeded(deletion(type, object).run().getFirst());
        assertThat(refresh(type, List.of(object))).containsOnlyNulls();
    }

    public Attributes data(String type, String body) {
        return new Attributes(
                BuiltInSchemas.findData(type).orElseThrow().type(),
                ValueCodec.decode(succeeded(tryData(type, body)).values().getFirst()));
    }

    public StepResult tryData(String type, String body) {
        Decoded block = decode("data", type, body);
        return run(new ReadData(
                BuiltInSchemas.findData(type).orElseThrow().provider(),
                type,
                List.of(block.arguments()),
                block.provider()));
    }

    @Override
    public void close() {
        executor.close();
    }

    private record Decoded(String arguments, String provider) {}

    private String providerArguments() {
        return decode("resource", "terraform_data", "").provider();
    }

    /** Throws a DiagnosticException for a mistake, and for what a run would leave to a plugin. */
    private Decoded decode(String mode, String type, String body) {
        String text = providerBlock + "\n" + mode + " \"" + type + "\" \"a\" {\n" + body + "\n}\n";
        Workspace workspace = new Workspace(new MemoryTree(Map.of("main.tf", text)), "/work", "/home");
        Configuration.Loaded loaded = Configuration.load(workspace, dev.slipway.configuration.Limits.DEFAULT);
        Configuration configuration = loaded.orThrow();
        loaded.diagnostics().stream().filter(PluginNeeded::is).findFirst().ifPresent(note -> {
            throw DiagnosticException.error(note.summary(), note.detail(), note.range());
        });
        Instant now = Instant.now();
        Evaluation evaluation = new Evaluation(
                configuration,
                Variables.resolve(configuration, workspace, Map.of(), Variables.Missing.REFUSED, now)
                        .orThrow(),
                workspace,
                new Phase.Planning(now));
        configuration.graph().order().stream()
                .filter(node -> !(node instanceof Resource))
                .forEach(evaluation::evaluate);
        return new Decoded(
                ValueCodec.encode(evaluation.arguments(
                        evaluation.expand(configuration.resources().getFirst()).getFirst())),
                configuration.providers().stream()
                        .findFirst()
                        .flatMap(block -> evaluation.providerArguments(block.key()))
                        .map(ValueCodec::encode)
                        .orElse(null));
    }

    private TestBatch batch(Work work) {
        return executor.batch(work).ofRun("run " + run).withOwnIds().within(Duration.ofMinutes(5));
    }

    private StepResult run(Work work) {
        return batch(work).run().getFirst();
    }

    private static StepResult succeeded(StepResult result) {
        assertThat(result.status())
                .as("the step, whose error is %s", result.error())
                .isEqualTo(StepStatus.SUCCEEDED);
        return result;
    }
}

package dev.slipway.executor.step;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.BundleWriter;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.localexec.LocalCommands;
import dev.slipway.executor.provider.BuiltInProviders;
import dev.slipway.executor.provider.PluginHost;
import dev.slipway.executor.provider.Provider;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.ssh.SshHosts;
import dev.slipway.executor.terraform.TerraformSteps;
import dev.slipway.executor.workplace.LocalPolicy;
import dev.slipway.executor.workplace.Workplaces;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** An executor's real parts, without Kafka and the state service, and one caller whose batches it runs. */
public final class TestExecutor implements Blobs, AutoCloseable {
    public static final int OUTPUT_LIMIT = 1 << 16;
    public static final Map<String, String> BARE_ENVIRONMENT = Map.of("PATH", "/usr/bin:/bin");

    private final Map<String, byte[]> blobs = new ConcurrentHashMap<>();
    private final BundleWriter files = new BundleWriter(this);
    private final SshHosts hosts = new SshHosts(OUTPUT_LIMIT);
    private final Workplaces workplaces;
    private final BatchRunner runner;
    private final Caller caller;

    public TestExecutor(LocalPolicy policy, Caller caller) {
        this(policy, caller, BuiltInProviders.all());
    }

    public TestExecutor(LocalPolicy policy, Caller caller, Map<String, Provider.Factory> providers) {
        this(policy, caller, new ProviderSteps(providers, PluginHost.NONE));
    }

    public TestExecutor(LocalPolicy policy, Caller caller, ProviderSteps providers) {
        this.caller = caller;
        this.workplaces = new Workplaces(policy);
        this.runner = new BatchRunner(
                hosts, new LocalCommands(OUTPUT_LIMIT), new TerraformSteps(OUTPUT_LIMIT), providers, workplaces, this);
    }

    /** The local server's, for a caller in the directory who has the variable {@code CALLER}. */
    public static TestExecutor in(Path directory) {
        return new TestExecutor(
                new LocalPolicy(true, false, directory, Map.of("SERVER", "yes")),
                new Caller(directory.toString(), "/home/me", Map.of("PATH", "/usr/bin:/bin", "CALLER", "yes")));
    }

    /** Encodes arguments such as {@code a = 1, b = local.later}, where that local is an unknown string. */
    public static String configuration(ResourceSchema schema, String arguments) {
        Value given = new Evaluator(Environment.pure())
                .evaluate(
                        Parser.parseExpression("test", "{" + arguments + "}").expression(),
                        Scope.of(Map.of("local", Value.object(Map.of("later", Value.unknown(Type.STRING))))));
        Map<String, Value> all = new HashMap<>();
        schema.attributes()
                .forEach((name, attribute) -> all.put(
                        name, Conversions.convert(given.attribute(name).orElse(Value.nullValue()), attribute.type())));
        return ValueCodec.encode(Value.object(all));
    }

    public static Value attribute(String encodedObject, String name) {
        return ValueCodec.decode(encodedObject).attribute(name).orElseThrow();
    }

    public Workplaces workplaces() {
        return workplaces;
    }

    public TestExecutor bundling(String path, int mode, String content) throws IOException {
        files.file(path, mode, new ByteArrayInputStream(content.getBytes(UTF_8)));
        return this;
    }

    public TestBatch batch(Work... steps) {
        return new TestBatch(runner, caller, files.finish(), List.of(steps));
    }

    /** Of a run that has no bundle. */
    public TestBatch bareBatch(Work step) {
        return new TestBatch(runner, caller, RunSettings.NO_BUNDLE, List.of(step));
    }

    public StepResult run(Work step) {
        return batch(step).run().getFirst();
    }

    public StepResult plan(String type, boolean refresh, IgnoredChanges ignored, PlanResources.Instance instance) {
        return run(new PlanResources(BuiltInSchemas.of(type).provider(), type, refresh, ignored, List.of(instance)));
    }

    public InstancePlan plan(String type, ResourceObject prior, String arguments, IgnoredChanges ignored) {
        String configuration = configuration(BuiltInSchemas.of(type), arguments);
        StepResult result =
                plan(type, true, ignored, new PlanResources.Instance("a", prior, null, configuration, false));
        if (!result.succeeded()) {
            throw new AssertionError("The plan failed: " + result);
        }
        return result.plans().getFirst();
    }

    /** Plans a create or an update, and gives the step that would carry it out. */
    public ApplyResource change(String type, ResourceObject prior, String arguments, IgnoredChanges ignored) {
        ResourceSchema schema = BuiltInSchemas.of(type);
        String approved = plan(type, prior, arguments, ignored).planned();
        return new ApplyResource(schema.provider(), type, prior, configuration(schema, arguments), approved, ignored);
    }

    public StepResult create(String type, String arguments) {
        return run(change(type, null, arguments, IgnoredChanges.NONE));
    }

    public StepResult delete(String type, ResourceObject prior) {
        return run(new ApplyResource(BuiltInSchemas.of(type).provider(), type, prior, null, null, IgnoredChanges.NONE));
    }

    public StepResult read(String type, String arguments) {
        ResourceSchema schema = BuiltInSchemas.findData(type).orElseThrow();
        return run(new ReadData(schema.provider(), type, List.of(configuration(schema, arguments))));
    }

    @Override
    public String put(byte[] content) {
        String id = Digests.id(Arrays.toString(content));
        blobs.put(id, content);
        return id;
    }

    @Override
    public byte[] get(String id) {
        return blobs.get(id);
    }

    @Override
    public void close() {
        hosts.close();
        workplaces.close();
    }
}

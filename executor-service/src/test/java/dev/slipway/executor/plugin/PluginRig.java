package dev.slipway.executor.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.contracts.api.Caller;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.InstancePlan;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.ResourceObject;
import dev.slipway.contracts.work.StepResult;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.plugin.supply.Supply;
import dev.slipway.executor.plugin.supply.SupplyPolicy;
import dev.slipway.executor.provider.ProviderSteps;
import dev.slipway.executor.step.TestBatch;
import dev.slipway.executor.step.TestExecutor;
import dev.slipway.executor.workplace.LocalPolicy;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueCodec;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An executor with plugins and no downloads, which is asked what a planner would ask. */
final class PluginRig implements AutoCloseable {
    static final String SECRET = "hunter2-hunter2";

    private final Plugins plugins;
    private final TestExecutor executor;

    /** The local server's if it is given {@code callersVariables}, and otherwise a cluster's that allows any plugin. */
    PluginRig(Path directory, String mirror, Map<String, String> callersVariables, Patience patience) {
        SupplyPolicy policy = new SupplyPolicy(mirror, List.of("*/*/*"), false, directory.resolve("cache"), Map.of());
        Map<String, String> variables = new HashMap<>(TestExecutor.BARE_ENVIRONMENT);
        variables.putAll(callersVariables == null ? Map.of() : callersVariables);
        this.plugins = new Plugins(new Supply(policy), Map.of("PASSED_ON", "yes"), patience);
        this.executor = new TestExecutor(
                new LocalPolicy(callersVariables != null, false, directory, Map.of()),
                new Caller(directory.toString(), directory.toString(), variables),
                new ProviderSteps(Map.of(), plugins));
    }

    static PluginRig withRealPlugins(Path directory, Map<String, String> variables) {
        return new PluginRig(directory, System.getenv("TOFU_PLUGIN_DIR"), variables, Patience.USUAL);
    }

    /** Evaluates arguments such as {@code a = 1}. {@code local.later} is unknown, and {@code local.secret} sensitive. */
    static Value object(String arguments) {
        Value locals = Value.object(Map.of(
                "later", Value.unknown(Type.STRING), "secret", Value.of(SECRET).markSensitive()));
        return new Evaluator(Environment.pure())
                .evaluate(
                        Parser.parseExpression("test", "{" + arguments + "}").expression(),
                        Scope.of(Map.of("local", locals)));
    }

    static StepResult succeeded(StepResult result) {
        assertThat(result.succeeded()).as("%s", result.error()).isTrue();
        return result;
    }

    TestBatch batch(Work step) {
        return executor.batch(step).within(Duration.ofMinutes(5));
    }

    StepResult run(Work step) {
        return batch(step).run().getFirst();
    }

    /** A resource type or a data source, under a {@code provider} block with these arguments. */
    Kind kind(String source, String type, String providerArguments) {
        Plugin any = new Plugin(source, "", null, List.of());
        PluginSchema schema = succeeded(run(new DescribePlugin(any, List.of(type), List.of(type))))
                .schema();
        return new Kind(any.at(schema.version()), type, schema, ValueCodec.encode(object(providerArguments)));
    }

    Kind kind(String type) {
        return kind("registry.terraform.io/hashicorp/" + type.substring(0, type.indexOf('_')), type, "");
    }

    @Override
    public void close() {
        plugins.close();
        executor.close();
    }

    final class Kind {
        final Plugin plugin;
        final PluginSchema schema;
        private final String type;
        private final String provider;
        private IgnoredChanges ignored = IgnoredChanges.NONE;

        private Kind(Plugin plugin, String type, PluginSchema schema, String provider) {
            this.plugin = plugin;
            this.type = type;
            this.schema = schema;
            this.provider = provider;
        }

        Kind ignoring(String attribute) {
            ignored = new IgnoredChanges(false, List.of(List.of(IgnoredChanges.Step.attribute(attribute))));
            return this;
        }

        PlanResources.Instance instance(String name, ResourceObject prior, String arguments) {
            return new PlanResources.Instance(
                    type + "." + name, prior, null, configuration(schema.resources(), arguments), false);
        }

        PlanResources planning(List<PlanResources.Instance> instances) {
            return new PlanResources(plugin.source(), type, true, ignored, instances, provider, plugin);
        }

        PlanResources planning(ResourceObject prior, String arguments) {
            return planning(List.of(instance("a", prior, arguments)));
        }

        InstancePlan plan(ResourceObject prior, String arguments) {
            return succeeded(run(planning(prior, arguments))).plans().getFirst();
        }

        StepResult importing(String id, String arguments) {
            return run(planning(List.of(new PlanResources.Instance(
                    type + ".a", null, id, configuration(schema.resources(), arguments), false))));
        }

        /** Plans a create or an update, and gives the step that would carry it out. */
        ApplyResource change(ResourceObject prior, String arguments) {
            InstancePlan plan = plan(prior, arguments);
            return applying(plan.refreshed(), arguments, plan.planned());
        }

        ApplyResource applying(ResourceObject prior, String arguments, String approved) {
            return new ApplyResource(
                    plugin.source(),
                    type,
                    prior,
                    configuration(schema.resources(), arguments),
                    approved,
                    ignored,
                    provider,
                    plugin,
                    type + ".a");
        }

        ResourceObject apply(ResourceObject prior, String arguments) {
            return succeeded(run(change(prior, arguments))).object();
        }

        StepResult delete(ResourceObject prior) {
            return run(applying(prior, null, null));
        }

        StepResult read(String arguments) {
            return run(new ReadData(
                    plugin.source(), type, List.of(configuration(schema.dataSources(), arguments)), provider, plugin));
        }

        private String configuration(Map<String, PluginSchema.Kind> kinds, String arguments) {
            if (arguments == null) {
                return null;
            }
            BlockSchema block = PluginSchemas.block(kinds.get(type).block());
            return ValueCodec.encode(PluginSchemas.conform(object(arguments), block));
        }
    }
}

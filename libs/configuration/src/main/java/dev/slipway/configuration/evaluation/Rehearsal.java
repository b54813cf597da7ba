package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Evaluates all that can be evaluated before any provider is asked: every local value, instance and output, with
 * computed attributes unknown. It reads every file that the configuration can be seen to name.
 */
public final class Rehearsal {
    /** Further instances only repeat the mistakes, and finding one can be slow: it may take a limit to stop it. */
    private static final int MOST_FAILING_INSTANCES = 5;

    private final Evaluation evaluation;
    private final Problems problems = new Problems();

    /** What a rehearsal found, with the mistakes of loading and of the variables. */
    public record Result(Configuration configuration, List<Diagnostic> diagnostics) {
        public boolean hasErrors() {
            return Diagnostic.hasErrors(diagnostics);
        }
    }

    private Rehearsal(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** For {@code validate}: a variable without a value is unknown, and the need for a plugin is a note. */
    public static Result validate(Workspace workspace, Limits limits, Map<String, Value> given, Instant now) {
        Result result = of(Configuration.load(workspace, limits), workspace, given, Variables.Missing.UNKNOWN, now);
        return new Result(result.configuration(), PluginNeeded.asNotes(result.diagnostics()));
    }

    /** For a run: loads the configuration, resolves its variables, and rehearses it. */
    public static Result beforeRun(Workspace workspace, Limits limits, Map<String, Value> given, Instant now) {
        return of(Configuration.load(workspace, limits), workspace, given, Variables.Missing.REFUSED, now);
    }

    /** For a caller that has loaded the configuration already, with or without errors. */
    public static Result of(
            Configuration.Loaded loaded,
            Workspace workspace,
            Map<String, Value> given,
            Variables.Missing missing,
            Instant now) {
        Configuration configuration = loaded.configuration();
        if (!configuration.isComplete()) {
            return new Result(configuration, loaded.diagnostics());
        }
        Variables variables = Variables.resolve(configuration, workspace, given, missing, now);
        Rehearsal rehearsal =
                new Rehearsal(new Evaluation(configuration, variables, workspace, new Phase.Planning(now)));
        rehearsal.problems.addAll(loaded.diagnostics());
        rehearsal.problems.addAll(variables.diagnostics());
        configuration.graph().order().forEach(rehearsal::rehearse);
        return new Result(configuration, rehearsal.problems.toList());
    }

    private void rehearse(Node node) {
        switch (node) {
            case Local local -> problems.attempt(() -> evaluation.evaluate(local));
            case Output output -> problems.attempt(() -> evaluation.output(output, /* excuseUnknown= */ false));
            case Resource resource -> rehearseResource(resource);
        }
    }

    /** An unknown count is no mistake here: the plan may know it, from a resource that exists already. */
    private void rehearseResource(Resource resource) {
        Optional<List<Instance>> instances =
                problems.attempt(() -> evaluation.expandIfKnown(resource)).flatMap(Function.identity());
        if (instances.isEmpty()) {
            rehearseInstance(Expansion.placeholder(resource), problems);
            return;
        }
        Map<InstanceAddress, Value> values = new HashMap<>();
        int failing = 0;
        for (Instance instance : instances.get()) {
            Problems own = new Problems();
            values.put(instance.address(), rehearseInstance(instance, own));
            problems.addAll(own.toList());
            if (own.hasErrors() && ++failing == MOST_FAILING_INSTANCES) {
                return;
            }
        }
        evaluation.publish(resource, values);
    }

    private Value rehearseInstance(Instance instance, Problems found) {
        Problems inArguments = new Problems();
        Value arguments = evaluation.arguments(instance, inArguments);
        found.addAll(instance.attribute(inArguments));
        Value self =
                arguments.isKnown() ? predict(arguments, instance.resource().schema()) : arguments;
        found.attempt(() -> evaluation.previews(instance, self));
        return self;
    }

    private static Value predict(Value arguments, ResourceSchema schema) {
        Map<String, Value> values = new HashMap<>(arguments.attributes());
        schema.attributes().forEach((name, attribute) -> {
            if (attribute.computed() && arguments.attribute(name).orElseThrow().isNull()) {
                values.put(name, Value.unknown(attribute.type()).markSensitiveIf(attribute.sensitive()));
            }
        });
        // A plan calls it unknown, but it will be the input. So a host, a path or a secret that passes through is seen.
        if (schema.equals(BuiltInSchemas.TERRAFORM_DATA)) {
            values.put("output", arguments.attribute("input").orElseThrow());
        }
        return Value.object(values);
    }
}

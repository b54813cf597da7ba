package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.Limits;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.provisioners.LocalUse;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Value;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Evaluates all that can be evaluated before any provider is asked: every module, value and instance, with
 * computed attributes unknown. It reads every file that the configuration can be seen to name.
 */
public final class Rehearsal {

    private final Evaluation evaluation;
    private final Problems problems = new Problems();

    /** What a rehearsal found, with the mistakes of loading and of the variables. */
    public static final class Result {
        private final List<Diagnostic> diagnostics;
        private final Progress progress;

        private Result(List<Diagnostic> diagnostics, Progress progress) {
            this.diagnostics = diagnostics;
            this.progress = progress;
        }

        public Configuration configuration() {
            return progress.configuration;
        }

        public List<Diagnostic> diagnostics() {
            return diagnostics;
        }

        public boolean hasErrors() {
            return Diagnostic.hasErrors(diagnostics);
        }

        /** The blocks that would work on the machine that runs them. One that has no instance is left out. */
        public List<LocalUse> localUses() {
            return List.copyOf(progress.localUses);
        }

        /** The value of an expression in the root module, as far as it is known. Throws a {@link DiagnosticException}. */
        public Value evaluate(Expression expression) {
            Local local = configuration().asLocal(expression);
            return progress.contexts(local).apply(progress.root).evaluate(local.value());
        }
    }

    Rehearsal(Evaluation evaluation) {
        this.evaluation = evaluation;
    }

    /** For {@code validate}: a variable without a value is unknown. */
    public static Result validate(Workspace workspace, Limits limits, Map<String, Value> given, Instant now) {
        return of(Configuration.load(workspace, limits), workspace, given, Variables.Missing.UNKNOWN, now);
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
        return of(loaded, workspace, given, missing, new Phase.Planning(now));
    }

    /** In an applying phase the functions of time and chance have values, as a console wants. */
    public static Result of(
            Configuration.Loaded loaded,
            Workspace workspace,
            Map<String, Value> given,
            Variables.Missing missing,
            Phase phase) {
        Configuration configuration = loaded.configuration();
        Progress progress = new Progress(configuration, workspace, phase, Progress.Purpose.REHEARSAL);
        if (!configuration.isComplete()) {
            return new Result(loaded.diagnostics(), progress);
        }
        Variables variables = Variables.resolve(configuration, workspace, given, missing, phase.planTime());
        List<Diagnostic> found = new ArrayList<>(variables.diagnostics());
        found.addAll(new Rehearsal(new Evaluation(progress, variables.values())).rehearseAll());
        if (missing == Variables.Missing.UNKNOWN
                && Diagnostic.hasErrors(found)
                && loaded.diagnostics().stream().anyMatch(PluginNeeded::is)) {
            found = new AnyVariables(configuration, workspace, phase).excuse(found, variables);
        }
        Problems problems = new Problems();
        problems.addAll(loaded.diagnostics());
        problems.addAll(found);
        return new Result(OlderForm.summarize(problems.toList()), progress);
    }

    List<Diagnostic> rehearseAll() {
        Progress progress = evaluation.progress;
        progress.configuration.graph().order().forEach(this::rehearse);
        for (Removal removal : progress.configuration.removals()) {
            progress.localUses.addAll(LocalUse.in(removal.provisioners()));
            evaluation.provisioning.rehearse(removal.module(), removal.provisioners(), problems);
        }
        problems.addAll(progress.warnings.toList());
        return problems.toList();
    }

    private void rehearse(Node node) {
        if (node instanceof Resource resource) {
            rehearseResource(resource);
        } else {
            problems.run(() -> evaluation.evaluate(node));
        }
    }

    /** An unknown count is no mistake here: the plan may know it, from a resource that exists already. */
    private void rehearseResource(Resource resource) {
        List<ModuleScope> modules =
                evaluation.progress.instancesOf(resource.address().module());
        List<Instance> instances = problems.attempt(() -> evaluation.expand(resource))
                .orElseGet(() -> List.of(ResourceEvaluation.assumed(resource, modules.getFirst())));
        if (!modules.isEmpty()
                && instances.stream().noneMatch(Instance::isAssumed)
                && modules.stream().noneMatch(module -> module.assumed)) {
            problems.run(() -> evaluation.imports.of(resource, () -> instances));
        }
        if (instances.isEmpty() && !resource.destroyProvisioners().isEmpty()) {
            // The state may have instances, which will need these files. If it has none, a mistake does no harm.
            evaluation.provisioning.rehearse(
                    resource.address().module(), resource.destroyProvisioners(), new Problems());
        }
        if (!instances.isEmpty()) {
            boolean certain =
                    instances.stream().anyMatch(instance -> !instance.isAssumed() && !instance.module().assumed);
            evaluation.progress.localUses.addAll(
                    LocalUse.in(resource, evaluation.provisioning.followsLocalWork(resource), certain));
        }
        Map<InstanceAddress, Value> values = new HashMap<>();
        int failing = 0;
        for (Instance instance : instances) {
            Problems own = new Problems();
            Problems unattributed = new Problems();
            unattributed
                    .attempt(() -> rehearseInstance(instance, unattributed, own))
                    .ifPresent(self -> values.put(instance.address(), self));
            own.addAll(Instance.attribute(instance.address(), unattributed));
            // The plan shows the failure of a check's data source as a warning.
            if (!resource.inCheck()) {
                own.toList().forEach(found -> problems.add(resource.hasSchema() ? found : Unsupported.asNote(found)));
            }
            if (own.hasErrors() && ++failing == Progress.MOST_FAILING_INSTANCES) {
                return;
            }
        }
        evaluation.publish(resource, values);
    }

    /**
     * An instance whose condition fails is left unknown. The plan reports the condition, unless the run is a destroy
     * or is aimed elsewhere.
     */
    private Value rehearseInstance(Instance instance, Problems unattributed, Problems attributed) {
        ResourceEvaluation resources = evaluation.resources;
        if (!resources.failedPreconditions(instance).isEmpty()) {
            return Value.unknown();
        }
        Value arguments = resources.arguments(instance, unattributed);
        Value self = resources
                .readLocally(instance, arguments)
                .orElseGet(() -> arguments.isKnown() ? predict(arguments, instance.resource()) : arguments);
        attributed.run(() -> evaluation.previews(instance, self));
        if (!instance.isAssumed()) {
            unattributed.run(() -> resources.triggers(instance));
        }
        return resources.failedPostconditions(instance, self).isEmpty() ? self : Value.unknown();
    }

    private static Value predict(Value arguments, Resource resource) {
        ResourceSchema schema = resource.schema();
        Map<String, Value> values = new HashMap<>(schema.foresee(arguments).attributes());
        // A plan calls it unknown, but it will be the input. So a host, a path or a secret that passes through is seen.
        if (schema.equals(BuiltInSchemas.TERRAFORM_DATA)) {
            values.put("output", arguments.attribute("input").orElseThrow());
        }
        return Value.object(values);
    }
}

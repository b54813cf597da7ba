package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Check;
import dev.slipway.configuration.blocks.Completion;
import dev.slipway.configuration.blocks.ImportBlock;
import dev.slipway.configuration.blocks.Input;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.ModuleCall;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.PluginBlock;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.blocks.Validation;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.plugins.FunctionCalls;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Evaluates one phase of one run, for a caller that walks the graph. It is not safe for many threads.
 *
 * <p>Each node is evaluated for all the instances of its module at once, so a module's call has to come before what is
 * in it. Anything else that has not been evaluated or published yet reads as unknown. A user's mistake is thrown as a
 * {@link DiagnosticException}; {@link Problems} folds those of many instances into one.
 */
public final class Evaluation {
    final Progress progress;
    final ResourceEvaluation resources;
    final Provisioning provisioning;
    final Imports imports;

    private final ModuleEvaluation modules;
    private final ValueEvaluation values;

    public Evaluation(Configuration configuration, Variables variables, Workspace workspace, Phase phase) {
        this(configuration, variables, workspace, phase, new FunctionCalls());
    }

    public Evaluation(
            Configuration configuration, Variables variables, Workspace workspace, Phase phase, FunctionCalls calls) {
        this(new Progress(configuration, workspace, phase, Progress.Purpose.RUN, calls), variables.values());
    }

    Evaluation(Progress progress, Map<String, Value> variables) {
        this.progress = progress;
        this.modules = new ModuleEvaluation(progress);
        this.values = new ValueEvaluation(progress);
        this.resources = new ResourceEvaluation(progress);
        this.provisioning = new Provisioning(progress, resources);
        this.imports = new Imports(progress);
        variables.forEach((name, value) -> {
            progress.root.publish(new VariableAddress(ModulePath.ROOT, name), value);
            progress.secrets.addVariable(value);
        });
    }

    /** Evaluates any node but a resource, and makes it readable by its dependants. */
    public void evaluate(Node node) {
        switch (node) {
            case ModuleCall call -> modules.expand(call);
            case Input input -> modules.assign(input);
            case Local local -> values.local(local);
            case Output output -> values.output(output);
            case Validation validation -> values.validation(validation);
            case Check check -> values.check(check);
            case ProviderBlock block -> values.provider(block);
            case PluginBlock block -> values.pluginBlock(block);
            case ImportBlock block -> imports.evaluate(block);
            case Completion completion -> {}
            case Resource resource ->
                throw new IllegalArgumentException(resource.address() + " is expanded and published instead");
        }
        refreshDependants(node);
    }

    /** The root module's outputs that have been evaluated. An apply leaves out one that a {@code -target} left unknown. */
    public Map<String, Value> outputs() {
        return values.outputs();
    }

    /** The value of a provider configuration, if it has a block that has been evaluated. */
    public Optional<Value> providerArguments(ProviderBlock.Key block) {
        return values.providerArguments(block);
    }

    /** The checks that have failed so far, and the older forms that only a value shows. */
    public List<Diagnostic> warnings() {
        return OlderForm.summarize(progress.warnings.toList());
    }

    /** A module's instances, once its call has been evaluated. */
    public Optional<Set<ModuleInstance>> moduleInstances(ModulePath module) {
        return Optional.of(module)
                .filter(progress::isExpanded)
                .map(path -> progress.instancesOf(path).stream()
                        .map(scope -> scope.address)
                        .collect(Collectors.toSet()));
    }

    /** The resource's instances in all the instances of its module, in order of address. */
    public List<Instance> expand(Resource resource) {
        return resources.expand(resource);
    }

    /** The instances that {@code import} blocks name. */
    public Map<InstanceAddress, Import> imports(Resource resource) {
        return imports.of(resource, () -> expand(resource));
    }

    /** Checks the preconditions, and gives an object with every attribute of the schema. Those not set are null. */
    public Value arguments(Instance instance) {
        Problems problems = new Problems();
        problems.attempt(() -> resources.failedPreconditions(instance)).ifPresent(problems::addAll);
        Value arguments = problems.hasErrors() ? Value.unknown() : resources.arguments(instance, problems);
        Instance.throwIfErrors(instance.address(), problems);
        return arguments;
    }

    /** A condition that is unknown passes. */
    public void checkPostconditions(Instance instance, Value self) {
        Problems problems = new Problems();
        problems.attempt(() -> resources.failedPostconditions(instance, self)).ifPresent(problems::addAll);
        Instance.throwIfErrors(instance.address(), problems);
    }

    /** The value of a data source that needs no executor, given its arguments. In a plan it may be partly unknown. */
    public Optional<Value> readLocally(Instance instance, Value arguments) {
        Problems problems = new Problems();
        Optional<Value> value = problems.attempt(() -> resources.readLocally(instance, arguments))
                .flatMap(Function.identity());
        Instance.throwIfErrors(instance.address(), problems);
        return value;
    }

    public List<Trigger> replaceTriggers(Instance instance) {
        return resources.triggers(instance);
    }

    /** The instance's create-time provisioners, given its planned value. Checks whatever is known of all its provisioners. */
    public List<ProvisionerPreview> previews(Instance instance, Value self) {
        return provisioning.previews(instance, self);
    }

    /** The instance's create-time provisioners, given its value once created. Only for the applying phase. */
    public List<Provisioner> provisioners(Instance instance, Value self) {
        return provisioning.provisioners(instance, self, instance.resource().provisioners());
    }

    /** The destroy-time provisioners to store with an instance that has been applied. Only for the applying phase. */
    public List<Provisioner> destroyProvisioners(Instance instance, Value self) {
        return provisioning.provisioners(instance, self, instance.resource().destroyProvisioners());
    }

    /**
     * What the files say now about destroying a stored instance, in its resource's block or a {@code removed} block. It
     * needs nothing to have been evaluated. Empty if they say nothing, or refer to more than the instance itself.
     */
    public Optional<List<Provisioner>> destroyProvisioners(InstanceAddress address, Value self) {
        return provisioning.forStored(address, self);
    }

    /** The texts to mask for an instance. Ask after its provisioners, which is how its own are found. */
    public Secrets secrets(InstanceAddress instance) {
        return progress.secrets.of(instance);
    }

    public Secrets secrets(Instance instance) {
        return secrets(instance.address());
    }

    /** Makes an expanded resource readable by its dependants. An instance that has no value here reads as unknown. */
    public void publish(Resource resource, Map<InstanceAddress, Value> instances) {
        resources.publish(resource, instances);
        refreshDependants(resource);
    }

    /** Makes one instance readable by those that {@linkplain Instance#waitsFor wait for} it. */
    public void publish(Instance instance, Value value) {
        provisioning.publish(instance, value);
    }

    private void refreshDependants(Node node) {
        progress.configuration
                .graph()
                .dependants(node.address())
                .forEach(dependant -> resources.forget(dependant.address()));
    }
}

package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.provisioners.Provisioner;
import dev.slipway.configuration.provisioners.ProvisionerPreview;
import dev.slipway.configuration.provisioners.SourceFiles;
import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Evaluates one phase of one run, for a caller that walks the graph. It is not safe for many threads.
 *
 * <p>A local value or a resource that has not been evaluated or published yet reads as unknown. A user's mistake is
 * thrown as a {@link DiagnosticException}; {@link Problems} folds those of many instances into one.
 */
public final class Evaluation {
    private final Configuration configuration;
    private final Phase phase;
    private final Expressions expressions;
    private final Symbols symbols;
    private final Expansion expansion;
    private final SourceFiles sourceFiles;
    private final SecretLedger secrets = new SecretLedger();
    private final Map<Address, ResourceScope> scopes = new HashMap<>();
    private final Map<InstanceAddress, Value> awaited = new HashMap<>();

    public Evaluation(Configuration configuration, Variables variables, Workspace workspace, Phase phase) {
        this.configuration = configuration;
        this.phase = phase;
        this.expressions = new Expressions(workspace, phase, configuration.limits());
        this.symbols = new Symbols(variables.values(), workspace);
        this.expansion = new Expansion(configuration.limits().instances());
        this.sourceFiles = new SourceFiles(workspace);
        variables.values().values().forEach(secrets::addVariable);
    }

    /** Evaluates a local value, and makes it readable by its dependants. */
    public Value evaluate(Local local) {
        Value value = evaluate(local.value(), local.address().toString(), local.dependencies());
        publish(local.address(), value);
        return value;
    }

    /** The resource's instances, in order of address. */
    public List<Instance> expand(Resource resource) {
        return expandIfKnown(resource).orElseThrow(() -> Expansion.unknown(resource));
    }

    /** An object with every attribute of the schema. Those that the configuration does not set are null. */
    public Value arguments(Instance instance) {
        Problems problems = new Problems();
        Value arguments = arguments(instance, problems);
        instance.throwIfErrors(problems);
        return arguments;
    }

    /** Checks whatever is known of the instance's provisioners, given its planned value. */
    public List<ProvisionerPreview> previews(Instance instance, Value self) {
        return provisionersOf(instance, self).previews();
    }

    /** The instance's provisioners, given its value once created. Only for the applying phase. */
    public List<Provisioner> provisioners(Instance instance, Value self) {
        if (phase instanceof Phase.Planning) {
            throw new IllegalStateException("A plan has only previews of provisioners");
        }
        List<Provisioner> provisioners = provisionersOf(instance, self).provisioners();
        for (Provisioner provisioner : provisioners) {
            if (provisioner.connection() != null) {
                provisioner.connection().credentials().forEach(text -> secrets.addCredential(instance.address(), text));
            }
        }
        return provisioners;
    }

    /** The texts to mask for an instance. Ask after {@link #provisioners}, which finds the instance's own. */
    public Secrets secrets(Instance instance) {
        return secrets.of(instance.address());
    }

    /** Makes a resource readable by its dependants, given the value of each instance that {@link #expand} gave. */
    public void publish(Resource resource, Map<InstanceAddress, Value> instances) {
        publish(resource.address(), Symbols.valueOf(resource, instances));
    }

    /** Makes one instance readable by those that {@linkplain Instance#waitsFor wait for} it. */
    public void publish(Instance instance, Value value) {
        Resource resource = instance.resource();
        if (!resource.ownReferences().isEmpty() && instance.waitsFor().isEmpty()) {
            awaited.put(instance.address(), Symbols.valueOf(resource, Map.of(instance.address(), value)));
        }
    }

    /**
     * The output's value, marked if the output is declared sensitive. A plan lets an undeclared secret pass while the
     * value is unknown, since an unknown is marked as a whole even if the output takes only an open part of it. The
     * {@link Rehearsal} and the apply see the parts, and refuse.
     */
    public Value output(Output output) {
        return output(output, phase instanceof Phase.Planning);
    }

    Value output(Output output, boolean excuseUnknown) {
        Value value = evaluate(output.value(), output.address().toString(), output.dependencies());
        boolean excused = excuseUnknown && !value.isWhollyKnown();
        if (value.containsSensitive() && !output.sensitive() && !excused) {
            throw DiagnosticException.error(
                    "Output refers to sensitive values",
                    "Add sensitive = true to the output \"" + output.name() + "\" to confirm that it holds a secret.",
                    output.range());
        }
        return expressions.settle(output.value(), value, Type.DYNAMIC).markSensitiveIf(output.sensitive());
    }

    Value evaluate(Argument argument, String owner, List<Address> dependencies) {
        return expressions.evaluate(argument.expression(), symbols.rootsFor(dependencies), owner, secrets::addGlobal);
    }

    Optional<List<Instance>> expandIfKnown(Resource resource) {
        return expansion.of(resource, scopeOf(resource)::evaluateOnce);
    }

    /** Goes on after a mistake, leaving that argument unknown. A type without a schema gives an unknown. */
    Value arguments(Instance instance, Problems problems) {
        Resource resource = instance.resource();
        ResourceScope scope = scopeOf(resource);
        Map<String, Value> roots = scope.rootsFor(instance);
        if (!resource.isBuiltIn()) {
            resource.arguments().forEach(argument -> scope.evaluate(argument, Type.DYNAMIC, instance, roots, problems));
            return Value.unknown();
        }
        Map<String, AttributeSchema> schema = resource.schema().attributes();
        Map<String, Value> values = new HashMap<>();
        schema.forEach((name, attribute) -> values.put(name, Value.nullOf(attribute.type())));
        for (Argument argument : resource.arguments()) {
            AttributeSchema attribute = Objects.requireNonNull(schema.get(argument.name()));
            Value value = scope.evaluate(argument, attribute.type(), instance, roots, problems);
            values.put(argument.name(), value.markSensitiveIf(attribute.sensitive()));
        }
        return Value.object(values);
    }

    private ProvisionerEvaluation provisionersOf(Instance instance, Value self) {
        publish(instance, self);
        InstanceAddress named = instance.waitsFor().orElse(instance.address());
        ResourceScope scope = scopeOf(instance.resource());
        Map<String, Value> roots = scope.rootsFor(instance, self, () -> awaited.getOrDefault(named, Value.unknown()));
        return new ProvisionerEvaluation(scope, instance, roots, sourceFiles);
    }

    private ResourceScope scopeOf(Resource resource) {
        return scopes.computeIfAbsent(
                resource.address(),
                address ->
                        new ResourceScope(resource, symbols.rootsFor(resource.dependencies()), expressions, secrets));
    }

    private void publish(Address address, Value value) {
        symbols.publish(address, value);
        configuration.graph().dependants(address).forEach(dependant -> scopes.remove(dependant.address()));
    }
}

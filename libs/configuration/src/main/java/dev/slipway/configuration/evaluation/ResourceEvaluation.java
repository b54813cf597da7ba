package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Condition;
import dev.slipway.configuration.blocks.Lifecycle;
import dev.slipway.configuration.blocks.OwnReference;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Expands resources, evaluates their instances, and publishes their values. */
final class ResourceEvaluation {
    private final Progress progress;
    private final Tally tally;
    private final Map<Address, Map<ModuleScope, List<Instance>>> expanded = new HashMap<>();
    private final Map<Address, Function<ModuleScope, Context>> contexts = new HashMap<>();

    ResourceEvaluation(Progress progress) {
        this.progress = progress;
        this.tally = new Tally(progress.configuration.limits().instances(), "resource instances");
    }

    /** In a rehearsal, one assumed instance stands for those that are not known. */
    List<Instance> expand(Resource resource) {
        Expansion expansion = new Expansion(resource, resource.repetition(), tally);
        Map<ModuleScope, List<Instance>> known = new HashMap<>();
        List<Instance> all = new ArrayList<>();
        try {
            progress.inEach(resource.address().module(), module -> {
                Optional<List<Instance>> instances =
                        expansion.in(contextOf(resource, module)).map(keys -> instances(resource, module, keys));
                if (instances.isEmpty() && !progress.rehearsal) {
                    throw expansion.unknown();
                }
                instances.ifPresent(found -> known.put(module, found));
                all.addAll(instances.orElseGet(() -> List.of(assumed(resource, module))));
            });
        } catch (DiagnosticException e) {
            tally.release(resource.address());
            throw e;
        }
        expanded.put(resource.address(), known);
        return Collections.unmodifiableList(all);
    }

    static Instance assumed(Resource resource, ModuleScope module) {
        return new Instance(resource, module, InstanceKey.NONE, Expansion.ANY_INSTANCE, null);
    }

    void publish(Resource resource, Map<InstanceAddress, Value> values) {
        progress.written.note(resource, values.values());
        expanded.getOrDefault(resource.address(), Map.of()).forEach((module, instances) -> {
            Map<InstanceKey, Value> byKey = new HashMap<>();
            instances.forEach(instance ->
                    byKey.put(instance.address().key(), values.getOrDefault(instance.address(), Value.unknown())));
            module.publish(resource.address(), Symbols.valueOf(resource.repetition(), byKey));
        });
    }

    /** Drops what a resource has read of its dependencies, one of which has a new value. */
    void forget(Address resource) {
        contexts.remove(resource);
    }

    Context contextOf(Instance instance) {
        return contextOf(instance.resource(), instance.module());
    }

    List<Diagnostic> failedPreconditions(Instance instance) {
        return Conditions.failures(
                instance.resource().lifecycle().preconditions(),
                "Resource precondition failed",
                contextOf(instance),
                subject(instance));
    }

    List<Diagnostic> failedPostconditions(Instance instance, Value self) {
        List<Condition> conditions = instance.resource().lifecycle().postconditions();
        return conditions.isEmpty()
                ? List.of()
                : Conditions.failures(
                        conditions,
                        "Resource postcondition failed",
                        contextOf(instance),
                        subject(instance).with("self", self));
    }

    /** Goes on after a mistake, leaving that argument unknown. A type without a schema gives an unknown. */
    Value arguments(Instance instance, Problems problems) {
        Resource resource = instance.resource();
        ContentEvaluation content =
                new ContentEvaluation(contextOf(instance), problems, progress.configuration.limits());
        if (!resource.hasSchema()) {
            content.check(resource.content(), subject(instance));
            return Value.unknown();
        }
        Value arguments =
                content.value(resource.content(), resource.schema().block(), subject(instance), resource.range());
        content.report(ArgumentRules.check(resource.schema(), arguments), resource.content(), resource.range());
        return arguments;
    }

    Optional<Value> readLocally(Instance instance, Value arguments) {
        return instance.resource()
                .knownSchema()
                .filter(BuiltInSchemas.TEMPLATE_FILE::equals)
                .map(schema -> TemplateFile.read(
                        instance.resource(), arguments, contextOf(instance).expressions(), subject(instance)));
    }

    List<Trigger> triggers(Instance instance) {
        return instance.resource().lifecycle().replaceTriggeredBy().stream()
                .map(reference -> trigger(reference, instance))
                .toList();
    }

    private Trigger trigger(Lifecycle.TriggerReference reference, Instance instance) {
        List<String> path = reference.path().stream()
                .map(step -> triggerKey(step, Type.STRING, instance))
                .map(key -> ((InstanceKey.Name) key).value())
                .toList();
        boolean counted = progress.configuration
                .resource(reference.resource())
                .filter(named -> named.repetition() instanceof Repetition.Count)
                .isPresent();
        InstanceKey key = reference.key() != null
                ? triggerKey(reference.key(), counted ? Type.NUMBER : Type.STRING, instance)
                : path.isEmpty() ? null : InstanceKey.NONE;
        return new Trigger(instance.module().address, reference.resource(), key, path, reference.range());
    }

    private InstanceKey triggerKey(Argument key, Type type, Instance instance) {
        Context context = contextOf(instance);
        return InstanceKey.from(context.expressions().convert(key, context.evaluate(key, subject(instance)), type))
                .orElseThrow(() -> DiagnosticException.error(
                        "Invalid replace_triggered_by",
                        "A key is a string, or a whole number that is zero or more.",
                        key.range()));
    }

    private Subject subject(Instance instance) {
        return instance.subject(progress.secrets);
    }

    private Context contextOf(Resource resource, ModuleScope module) {
        return contexts.computeIfAbsent(resource.address(), address -> {
                    Function<ModuleScope, Context> maker = progress.contexts(resource);
                    Map<ModuleScope, Context> made = new HashMap<>();
                    return scope -> made.computeIfAbsent(scope, maker);
                })
                .apply(module);
    }

    private List<Instance> instances(Resource resource, ModuleScope module, Map<InstanceKey, Map<String, Value>> keys) {
        InstanceKey first = namedByProvisioners(resource, module, keys.keySet());
        List<Instance> instances = keys.entrySet().stream()
                .map(entry -> new Instance(resource, module, entry.getKey(), entry.getValue(), first))
                .toList();
        if (!module.assumed) {
            instances.stream()
                    .flatMap(instance -> progress.configuration.moves().leaving(instance.address()).stream())
                    .findFirst()
                    .ifPresent(move -> {
                        throw new DiagnosticException(move.stillDeclared());
                    });
        }
        return instances;
    }

    /** As in Terraform, the instances may all wait for one of their number, but not for each other. */
    private static @Nullable InstanceKey namedByProvisioners(
            Resource resource, ModuleScope module, Set<InstanceKey> keys) {
        InstanceKey named = null;
        for (OwnReference reference : resource.ownReferences()) {
            boolean any = reference.key().equals(InstanceKey.NONE);
            if (!any && !keys.isEmpty() && !keys.contains(reference.key())) {
                throw DiagnosticException.error(
                        "Invalid index",
                        "There is no " + resource.address().instance(module.address, reference.key()) + ".",
                        reference.range());
            }
            if (keys.size() > 1 && (any || (named != null && !named.equals(reference.key())))) {
                throw DiagnosticException.error(
                        "Dependency cycle",
                        "This makes the instances of " + resource.address() + " wait for each other. Use self for a"
                                + " provisioner's own instance, or move the provisioner to a resource of its own.",
                        reference.range());
            }
            named = reference.key();
        }
        return keys.size() < 2 ? null : named;
    }
}

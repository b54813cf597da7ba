package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Evaluates the arguments of one resource's instances, sharing among them whatever can be shared. */
final class ResourceScope {
    private final Resource resource;
    private final Map<String, Value> roots;
    private final Expressions expressions;
    private final SecretLedger secrets;
    private final Hoisting hoisting;
    private final IdentityHashMap<Argument, Expression> hoisted = new IdentityHashMap<>();

    ResourceScope(Resource resource, Map<String, Value> roots, Expressions expressions, SecretLedger secrets) {
        this.resource = resource;
        this.roots = roots;
        this.expressions = expressions;
        this.secrets = secrets;
        Set<String> varying = new HashSet<>(Set.of("count", "each", "self"));
        if (!resource.ownReferences().isEmpty()) {
            varying.add(resource.type());
        }
        this.hoisting = new Hoisting(
                varying,
                expression ->
                        expressions.evaluateShared(expression, roots, text -> secrets.add(resource.address(), text)));
    }

    /** The value of {@code count} or {@code for_each}. */
    Value evaluateOnce(Argument argument) {
        return expressions.evaluate(
                argument.expression(),
                roots,
                resource.address().toString(),
                text -> secrets.add(resource.address(), text));
    }

    Map<String, Value> rootsFor(Instance instance) {
        Map<String, Value> all = new HashMap<>(roots);
        all.putAll(instance.symbols());
        return all;
    }

    /** The roots for provisioners, where {@code own} is what the resource's own name gives. */
    Map<String, Value> rootsFor(Instance instance, Value self, Supplier<Value> own) {
        Map<String, Value> all = rootsFor(instance);
        all.put("self", self);
        if (!resource.ownReferences().isEmpty()) {
            Value others = roots.get(resource.type());
            Map<String, Value> ofType = new HashMap<>(others == null ? Map.of() : others.attributes());
            ofType.put(resource.address().name(), own.get());
            all.put(resource.type(), Value.object(ofType));
        }
        return all;
    }

    /** The argument's value in the given type; or unknown, with the mistake collected. */
    Value evaluate(
            Argument argument, Type type, Instance instance, Map<String, Value> instanceRoots, Problems problems) {
        Expression expression = resource.repetition() instanceof Repetition.Single
                ? argument.expression()
                : hoisted.computeIfAbsent(argument, original -> hoisting.apply(original.expression()));
        return problems.attempt(() -> {
                    Value value = expressions.evaluate(
                            expression,
                            instanceRoots,
                            instance.toString(),
                            text -> secrets.add(instance.address(), text));
                    return expressions.settle(argument, value, type);
                })
                .orElseGet(() -> Value.unknown(type));
    }
}

package dev.slipway.executor.provider;

import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.contracts.work.IgnoredChanges.Kind;
import dev.slipway.contracts.work.IgnoredChanges.Step;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.ObjectValue;
import dev.slipway.hcl.value.TupleValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code ignore_changes}: puts an object's present values in place of parts of its configuration. */
public final class Ignoring {
    private Ignoring() {}

    public static Value apply(IgnoredChanges ignored, BlockSchema schema, Value prior, Value configuration) {
        if (ignored.all()) {
            return arguments(schema, prior);
        }
        Value result = configuration;
        for (List<Step> path : ignored.paths()) {
            result = keep(path, prior, result);
        }
        return result;
    }

    private static Value arguments(BlockSchema schema, Value prior) {
        Map<String, Value> arguments = new HashMap<>(prior.attributes());
        schema.attributes().forEach((name, attribute) -> {
            if (!attribute.isArgument()) {
                arguments.put(name, Value.nullOf(attribute.type()));
            }
        });
        return Value.object(arguments);
    }

    /** A path that either side lacks ignores nothing, except that its last step may be a key that comes or goes. */
    private static Value keep(List<Step> path, Value prior, Value configured) {
        if (path.isEmpty()) {
            return configured.type() instanceof Type.MapType && !configured.isKnown() ? configured : prior;
        }
        Step step = path.getFirst();
        if (path.size() == 1 && step.kind() == Kind.KEY) {
            // Terraform takes a last key of anything but a map to mean the whole value.
            return configured.type() instanceof Type.MapType map ? keepKey(step.name(), prior, configured, map) : prior;
        }
        return child(prior, step)
                .flatMap(before -> child(configured, step).map(now -> keep(path.subList(1, path.size()), before, now)))
                .map(kept -> withChild(configured, step, kept))
                .orElse(configured);
    }

    private static Value keepKey(String key, Value prior, Value configured, Type.MapType type) {
        if (!configured.isKnown()) {
            return configured;
        }
        Map<String, Value> entries = new HashMap<>(configured.isNull() ? Map.of() : configured.attributes());
        Optional<Value> before =
                prior instanceof MapValue || prior instanceof ObjectValue ? prior.attribute(key) : Optional.empty();
        before.ifPresentOrElse(value -> entries.put(key, value), () -> entries.remove(key));
        return entries.isEmpty() && configured.isNull()
                ? configured
                : mapping(type.element(), entries).markSensitiveIf(configured.isSensitive());
    }

    private static Optional<Value> child(Value parent, Step step) {
        return switch (step.kind()) {
            case ATTRIBUTE -> parent instanceof ObjectValue ? parent.attribute(step.name()) : Optional.empty();
            case KEY -> parent instanceof MapValue ? parent.attribute(step.name()) : Optional.empty();
            case INDEX -> {
                int index = Integer.parseInt(step.name());
                boolean ordered = parent instanceof ListValue || parent instanceof TupleValue;
                yield ordered && index >= 0 && index < parent.elements().size()
                        ? Optional.of(parent.element(index))
                        : Optional.empty();
            }
        };
    }

    private static Value withChild(Value parent, Step step, Value child) {
        Value rebuilt;
        if (step.kind() == Kind.INDEX) {
            List<Value> elements = new ArrayList<>(parent.elements());
            elements.set(Integer.parseInt(step.name()), child);
            rebuilt = parent instanceof ListValue list && child.type().equals(list.elementType())
                    ? Value.list(list.elementType(), elements)
                    : Value.tuple(elements);
        } else {
            Map<String, Value> entries = new HashMap<>(parent.attributes());
            entries.put(step.name(), child);
            rebuilt = parent instanceof MapValue map ? mapping(map.elementType(), entries) : Value.object(entries);
        }
        return rebuilt.markSensitiveIf(parent.isSensitive());
    }

    /** An argument of any type may have held elements of another type before. */
    private static Value mapping(Type element, Map<String, Value> entries) {
        return entries.values().stream().allMatch(value -> value.type().equals(element))
                ? Value.map(element, entries)
                : Value.object(entries);
    }
}

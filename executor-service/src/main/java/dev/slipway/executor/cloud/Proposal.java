package dev.slipway.executor.cloud;

import dev.slipway.configuration.schema.AttributeSchema;
import dev.slipway.configuration.schema.Attributes;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The plan that follows from a schema alone, by the rules of Terraform's older providers. */
final class Proposal {
    private Proposal() {}

    /** Takes values without marks, and adds to {@code replacing} the names of the changes that take a new object. */
    static Attributes of(BlockSchema schema, @Nullable Attributes prior, Attributes configured, Set<String> replacing) {
        Attributes planned = configured.copy();
        schema.attributes().forEach((name, attribute) -> {
            Value value = attribute(attribute, prior == null ? null : prior.get(name), configured.get(name));
            planned.set(name, value);
            if (prior != null && attribute.traits().replaces() && !value.equals(prior.get(name))) {
                replacing.add(name);
            }
        });
        schema.blocks().forEach((name, nested) -> {
            if (blocks(name, nested, prior, planned) && prior != null) {
                replacing.add(name);
            }
        });
        return planned;
    }

    private static Value attribute(AttributeSchema schema, @Nullable Value prior, Value configured) {
        Value value = configured;
        Value fallback = schema.traits().fallback();
        if (schema.computed() && configured.isKnown() && Attributes.isBlank(configured)) {
            if (fallback == null) {
                return prior == null ? Value.unknown(schema.type()) : prior;
            }
            value = configured.isNull() ? fallback : configured;
        }
        if (prior == null || !value.isWhollyKnown()) {
            return value;
        }
        // An import, or an older release, leaves out an argument that the cloud does not report.
        Value stored = prior.isNull() && schema.computed() && fallback != null ? fallback : prior;
        boolean same = Zeros.same(stored, value)
                || (!stored.isNull()
                        && !value.isNull()
                        && schema.traits().same().test(stored, value));
        return same ? prior : value;
    }

    /** Says whether the blocks' changes take a new object. */
    private static boolean blocks(String name, NestedSchema schema, @Nullable Attributes prior, Attributes planned) {
        Value configured = planned.get(name);
        if (!configured.isKnown()) {
            return schema.traits().replaces();
        }
        boolean left = switch (schema.absence()) {
            case NONE, GROUP -> false;
            case COMPUTED -> !planned.has(name);
            case COMPUTED_OR_ARGUMENT -> configured.isNull();
        };
        if (left) {
            planned.set(name, prior == null ? Value.unknown(schema.type()) : prior.get(name));
            return false;
        }
        List<Attributes> stored = new ArrayList<>(prior == null ? List.of() : prior.blocks(name));
        List<Attributes> wanted = planned.blocks(name);
        Set<String> replacing = new HashSet<>();
        List<Attributes> blocks = new ArrayList<>();
        boolean added = false;
        for (Attributes block : wanted) {
            Attributes before = schema.nesting() == NestedSchema.Nesting.SET
                    ? stored.stream()
                            .filter(candidate -> leavesAlone(schema.block(), candidate, block))
                            .findFirst()
                            .or(() -> stored.stream()
                                    .filter(candidate -> hasSameKey(schema.block(), candidate, block))
                                    .findFirst())
                            .orElse(null)
                    : stored.stream().findFirst().orElse(null);
            added |= !stored.remove(before);
            blocks.add(of(schema.block(), before, block, replacing));
        }
        if (prior != null && wanted.isEmpty() && stored.isEmpty()) {
            planned.set(name, prior.get(name));
        } else {
            planned.setBlocks(name, blocks);
        }
        return !replacing.isEmpty() || (schema.traits().replaces() && (added || !stored.isEmpty()));
    }

    private static boolean leavesAlone(BlockSchema schema, Attributes stored, Attributes configured) {
        return of(schema, stored, configured, new HashSet<>()).toValue().equals(stored.toValue());
    }

    /** The required arguments that cannot change, if there are any, say which member of a set a block is. */
    private static boolean hasSameKey(BlockSchema schema, Attributes stored, Attributes configured) {
        List<String> key = schema.attributes().entrySet().stream()
                .filter(entry ->
                        entry.getValue().required() && entry.getValue().traits().replaces())
                .map(Map.Entry::getKey)
                .toList();
        return !key.isEmpty() && key.stream().noneMatch(name -> configured.differs(stored, name));
    }
}

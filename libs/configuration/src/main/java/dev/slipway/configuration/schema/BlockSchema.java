package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What a block may hold, in order of name.
 *
 * @param unsupported the arguments, blocks and attributes that Terraform's provider has, and the built-in one lacks
 * @param forPlugin the arguments of a {@code provider} block that concern only types which are not built in
 */
public record BlockSchema(
        Map<String, AttributeSchema> attributes,
        Map<String, NestedSchema> blocks,
        Set<String> unsupported,
        Set<String> forPlugin,
        List<Rule> rules) {
    /** A condition on several arguments. It sees unknown values too, which must break no rule. */
    @FunctionalInterface
    public interface Rule {
        Optional<ArgumentRules.Violation> check(Attributes block);
    }

    public BlockSchema {
        if (!Collections.disjoint(attributes.keySet(), blocks.keySet())) {
            throw new IllegalArgumentException("An attribute and a block type cannot share a name");
        }
        attributes = Collections.unmodifiableMap(new TreeMap<>(attributes));
        blocks = Collections.unmodifiableMap(new TreeMap<>(blocks));
    }

    public BlockSchema(Map<String, AttributeSchema> attributes, Map<String, NestedSchema> blocks) {
        this(attributes, blocks, Set.of(), Set.of(), List.of());
    }

    public BlockSchema(Map<String, AttributeSchema> attributes) {
        this(attributes, Map.of());
    }

    /** The type of the block's value, which has an attribute for each type of nested block too. */
    public Type.ObjectType type() {
        Map<String, Type> types = new HashMap<>();
        attributes.forEach((name, attribute) -> types.put(name, attribute.type()));
        blocks.forEach((name, nested) -> types.put(name, nested.type()));
        return Type.object(types);
    }

    /** The value of a block that sets nothing. */
    public Value empty() {
        Map<String, Value> values = new HashMap<>();
        attributes.forEach((name, attribute) -> values.put(name, Value.nullOf(attribute.type())));
        blocks.forEach((name, nested) -> values.put(name, nested.empty()));
        return Value.object(values);
    }

    /** What a block of this type inside it holds, whether that is a type of block or an argument that may be one. */
    public Optional<NestedSchema> nested(String type) {
        return Optional.ofNullable(blocks.get(type))
                .or(() -> Optional.ofNullable(attributes.get(type)).flatMap(AttributeSchema::asBlocks));
    }
}

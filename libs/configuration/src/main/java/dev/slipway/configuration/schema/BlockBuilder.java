package dev.slipway.configuration.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Puts a schema together. Each description is a sentence or two of Markdown, for the reference pages. */
public final class BlockBuilder {
    private final Map<String, AttributeSchema> attributes = new HashMap<>();
    private final Map<String, NestedSchema> blocks = new HashMap<>();
    private final Set<String> unsupported = new HashSet<>();
    private final Set<String> forPlugin = new HashSet<>();
    private final List<BlockSchema.Rule> rules = new ArrayList<>();

    public BlockBuilder attribute(String name, AttributeSchema schema, String description) {
        attributes.put(name, schema.with(schema.traits().withDescription(description)));
        return this;
    }

    public BlockBuilder block(String name, NestedSchema schema, String description) {
        blocks.put(name, schema.with(schema.traits().withDescription(description)));
        return this;
    }

    /** Takes names with white space between them. */
    public BlockBuilder unsupported(String names) {
        unsupported.addAll(List.of(names.strip().split("\\s+")));
        return this;
    }

    /** Takes names with white space between them. */
    public BlockBuilder forPlugin(String names) {
        forPlugin.addAll(List.of(names.strip().split("\\s+")));
        return this;
    }

    public BlockBuilder rule(BlockSchema.Rule rule) {
        rules.add(rule);
        return this;
    }

    public BlockBuilder atMostOneOf(String... names) {
        return rule(block -> {
            List<String> set = Stream.of(names).filter(block::has).toList();
            return set.size() < 2
                    ? Optional.empty()
                    : Optional.of(new ArgumentRules.Violation(
                            set.getLast(),
                            "Conflicting arguments",
                            "Set only one of " + String.join(" and ", set) + "."));
        });
    }

    public BlockBuilder atLeastOneOf(String... names) {
        return rule(block -> Stream.of(names).anyMatch(name -> block.has(name) || !block.isKnown(name))
                ? Optional.empty()
                : Optional.of(new ArgumentRules.Violation(
                        null, "Missing argument", "Set one of " + String.join(", ", names) + ".")));
    }

    public BlockBuilder exactlyOneOf(String... names) {
        return atMostOneOf(names).atLeastOneOf(names);
    }

    /** Adds a {@code timeouts} block, given the default of each operation that it has, such as {@code create}. */
    public BlockBuilder timeouts(Map<String, String> defaults) {
        return block(Timeouts.BLOCK, Timeouts.schema(defaults), "How long each operation may take.");
    }

    public BlockSchema build() {
        return new BlockSchema(attributes, blocks, Set.copyOf(unsupported), Set.copyOf(forPlugin), List.copyOf(rules));
    }
}

package dev.slipway.configuration.overrides;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Merges one overriding block into its original. */
final class BlockOverride {
    private static final Set<String> CONDITIONS = Set.of("validation", "precondition", "postcondition");

    /** Terraform cannot tell an empty one of these from an absent one. */
    private static final Set<String> KEPT_IF_EMPTY = Set.of("depends_on", "ignore_changes", "providers");

    private BlockOverride() {}

    static Block merge(Block original, Block override, Problems problems) {
        Body changes = permitted(override.type(), override.body(), problems);
        Body merged = merge(original.body(), changes);
        List<Block> earlier = original.body().blocksOfType("lifecycle");
        List<Block> later = changes.blocksOfType("lifecycle");
        if (later.isEmpty() || original.type().equals("provider")) {
            return original.withBody(merged);
        }
        // Unlike any other nested block, a lifecycle is merged argument by argument.
        Block lifecycle = later.getFirst();
        Body rules = mergeLifecycle(
                earlier.isEmpty()
                        ? Body.empty(lifecycle.range())
                        : earlier.getFirst().body(),
                permitted("lifecycle", lifecycle.body(), problems));
        List<Block> blocks = new ArrayList<>(merged.blocks());
        blocks.set(blocks.indexOf(lifecycle), lifecycle.withBody(rules));
        earlier.stream().skip(1).forEach(blocks::add);
        return original.withBody(new Body(merged.attributes(), blocks, merged.range()));
    }

    static Diagnostic refused(String subject, SourceRange range) {
        return Diagnostic.error(
                "Unsupported override",
                subject + " cannot stand in an override file. Move it to an ordinary one.",
                range);
    }

    /** An argument replaces the argument of its name, and a block replaces every block of its type. */
    private static Body merge(Body original, Body override) {
        Set<String> replaced = new HashSet<>();
        override.attributes().forEach(attribute -> replaced.add(attribute.name()));
        override.blocks().forEach(block -> replaced.add(generatedType(block)));
        return new Body(
                Stream.concat(
                                original.attributes().stream()
                                        .filter(attribute -> !replaced.contains(attribute.name())),
                                override.attributes().stream())
                        .toList(),
                Stream.concat(
                                original.blocks().stream().filter(block -> !replaced.contains(generatedType(block))),
                                override.blocks().stream())
                        .toList(),
                original.range());
    }

    /** Once everything is ignored, Terraform lets no later list narrow that. */
    private static Body mergeLifecycle(Body original, Body override) {
        Body merged = merge(original, override);
        return original.attribute("ignore_changes")
                .filter(ignored -> References.asKeyword(ignored.expression()).equals(Optional.of("all")))
                .map(all -> merge(merged, new Body(List.of(all), List.of(), merged.range())))
                .orElse(merged);
    }

    private static String generatedType(Block block) {
        return block.type().equals("dynamic") && !block.labels().isEmpty()
                ? block.labels().getFirst()
                : block.type();
    }

    private static Body permitted(String owner, Body override, Problems problems) {
        if (owner.equals("provider")) {
            return override;
        }
        List<Attribute> attributes = new ArrayList<>();
        for (Attribute attribute : override.attributes()) {
            if (KEPT_IF_EMPTY.contains(attribute.name()) && isEmpty(attribute.expression())) {
                continue;
            }
            if (attribute.name().equals("depends_on")) {
                problems.add(refused("depends_on", attribute.nameRange()));
            } else {
                attributes.add(attribute);
            }
        }
        List<Block> blocks = new ArrayList<>();
        boolean hasConditions = Set.of("variable", "output", "lifecycle").contains(owner);
        for (Block block : override.blocks()) {
            if (hasConditions && CONDITIONS.contains(block.type())) {
                problems.add(refused("A \"" + block.type() + "\" block", block.headerRange()));
            } else {
                blocks.add(block);
            }
        }
        return new Body(attributes, blocks, override.range());
    }

    private static boolean isEmpty(Expression expression) {
        return (expression instanceof Expression.TupleConstructor tuple
                        && tuple.elements().isEmpty())
                || (expression instanceof Expression.ObjectConstructor object
                        && object.items().isEmpty());
    }
}

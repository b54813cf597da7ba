package dev.slipway.configuration.plugins;

import dev.slipway.configuration.problems.PluginNeeded;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.NestedSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.ArrayList;
import java.util.List;

/**
 * Something that a configuration uses, which Terraform's provider has and the built-in one lacks.
 *
 * @param subject such as {@code the argument "region"}
 */
public record Lack(String subject, SourceRange range) {
    /** Those in a body, at any depth. */
    public static List<Lack> in(Body body, BlockSchema schema) {
        List<Lack> found = new ArrayList<>();
        body.attributes().stream()
                .filter(attribute -> schema.unsupported().contains(attribute.name()))
                .forEach(attribute ->
                        found.add(new Lack("the argument \"" + attribute.name() + "\"", attribute.nameRange())));
        for (Block block : body.blocks()) {
            boolean dynamic = block.type().equals("dynamic") && !block.labels().isEmpty();
            String type = dynamic ? block.labels().getFirst() : block.type();
            NestedSchema nested = schema.blocks().get(type);
            if (schema.unsupported().contains(type)) {
                found.add(new Lack("the block \"" + type + "\"", block.headerRange()));
            } else if (nested != null) {
                (dynamic ? block.body().blocksOfType("content") : List.of(block))
                        .forEach(inner -> found.addAll(in(inner.body(), nested.block())));
            }
        }
        return found;
    }

    /** Takes what it belongs to, such as {@code aws_instance}. */
    public Diagnostic note(String owner) {
        return PluginNeeded.by(Character.toUpperCase(subject.charAt(0)) + subject.substring(1) + " of " + owner, range);
    }
}

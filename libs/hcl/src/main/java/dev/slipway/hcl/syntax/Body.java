package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The contents of a file or a block, in source order. Attribute names are unique. */
public record Body(List<Attribute> attributes, List<Block> blocks, SourceRange range) {
    public Body {
        attributes = List.copyOf(attributes);
        blocks = List.copyOf(blocks);
    }

    public static Body empty(SourceRange range) {
        return new Body(List.of(), List.of(), range);
    }

    public Optional<Attribute> attribute(String name) {
        return attributes.stream()
                .filter(attribute -> attribute.name().equals(name))
                .findFirst();
    }

    public Body mapAttributes(UnaryOperator<Attribute> change) {
        return new Body(Subexpressions.each(attributes, change), blocks, range);
    }

    public Body mapBlocks(UnaryOperator<Block> change) {
        return new Body(attributes, Subexpressions.each(blocks, change), range);
    }

    public List<Block> blocksOfType(String type) {
        return blocks.stream().filter(block -> block.type().equals(type)).toList();
    }
}

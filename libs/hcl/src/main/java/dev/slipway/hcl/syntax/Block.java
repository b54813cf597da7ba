package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;

/** {@code type "label" ... { body }}. */
public record Block(
        String type,
        List<String> labels,
        Body body,
        SourceRange range,
        SourceRange typeRange,
        List<SourceRange> labelRanges) {
    public Block {
        labels = List.copyOf(labels);
        labelRanges = List.copyOf(labelRanges);
    }

    public Block withBody(Body other) {
        return new Block(type, labels, other, range, typeRange, labelRanges);
    }

    /** The type and the labels: the place to report a problem with the block as a whole. */
    public SourceRange headerRange() {
        return labelRanges.isEmpty() ? typeRange : typeRange.to(labelRanges.getLast());
    }
}

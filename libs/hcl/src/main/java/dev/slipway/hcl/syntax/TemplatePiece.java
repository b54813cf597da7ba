package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;

/** A template as it is scanned, before its directives are paired up. */
sealed interface TemplatePiece {
    SourceRange range();

    /** Literal text, up to and including a line's end at most, since strip markers act on one line. */
    record Characters(String text, SourceRange range) implements TemplatePiece {}

    record Insertion(Expression expression, SourceRange range) implements TemplatePiece {}

    record If(Expression condition, SourceRange range) implements TemplatePiece {}

    record For(CollectionParser.LoopHeader header, SourceRange range) implements TemplatePiece {}

    /** {@code else}, {@code endif} or {@code endfor}. */
    record Closer(String keyword, SourceRange range) implements TemplatePiece {}
}

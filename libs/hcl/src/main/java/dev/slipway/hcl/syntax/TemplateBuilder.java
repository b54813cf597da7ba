package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs a template's directives and turns its pieces into an expression. */
final class TemplateBuilder {
    private final Cursor cursor;
    private final List<TemplatePiece> pieces;
    private int next;

    private TemplateBuilder(Cursor cursor, List<TemplatePiece> pieces) {
        this.cursor = cursor;
        this.pieces = pieces;
    }

    static Expression build(Cursor cursor, List<TemplatePiece> pieces, SourceRange range) {
        if (pieces.size() == 1 && pieces.getFirst() instanceof TemplatePiece.Insertion only) {
            return new Expression.Interpolation(only.expression(), range);
        }
        TemplateBuilder builder = new TemplateBuilder(cursor, pieces);
        if (pieces.stream().allMatch(TemplatePiece.Characters.class::isInstance)) {
            return new Expression.Literal(Value.of(builder.adjacentText()), range);
        }
        List<Expression> parts = builder.parts();
        if (builder.peek() instanceof TemplatePiece.Closer stray) {
            throw DiagnosticException.error(
                    "Unexpected " + stray.keyword() + " directive",
                    "No open directive matches this one.",
                    stray.range());
        }
        return new Expression.Template(parts, range);
    }

    private @Nullable TemplatePiece peek() {
        return next < pieces.size() ? pieces.get(next) : null;
    }

    private String adjacentText() {
        StringBuilder text = new StringBuilder();
        for (; peek() instanceof TemplatePiece.Characters characters; next++) {
            text.append(characters.text());
        }
        return text.toString();
    }

    /** The parts up to the end, or to the next closing directive. */
    private List<Expression> parts() {
        List<Expression> parts = new ArrayList<>();
        while (next < pieces.size()) {
            switch (pieces.get(next)) {
                case TemplatePiece.Characters first ->
                    parts.add(new Expression.Literal(
                            Value.of(adjacentText()),
                            first.range().to(pieces.get(next - 1).range())));
                case TemplatePiece.Insertion insertion -> {
                    parts.add(insertion.expression());
                    next++;
                }
                case TemplatePiece.If opener -> parts.add(conditional(opener));
                case TemplatePiece.For opener -> parts.add(loop(opener));
                case TemplatePiece.Closer closer -> {
                    return List.copyOf(parts);
                }
            }
        }
        return List.copyOf(parts);
    }

    /** The parts that follow the directive at hand. */
    private Expression body() {
        SourceRange opener = pieces.get(next++).range();
        return new Expression.Template(
                cursor.nested(this::parts), opener.to(pieces.get(next - 1).range()));
    }

    private Expression conditional(TemplatePiece.If opener) {
        Expression whenTrue = body();
        Expression whenFalse = at("else") ? body() : new Expression.Literal(Value.of(""), opener.range());
        return new Expression.Conditional(opener.condition(), whenTrue, whenFalse, close(opener, "endif"));
    }

    private Expression loop(TemplatePiece.For opener) {
        Expression body = body();
        SourceRange range = close(opener, "endfor");
        CollectionParser.LoopHeader header = opener.header();
        return new Expression.TemplateFor(
                new Expression.For(
                        header.keyName(), header.valueName(), header.collection(), null, body, null, false, range),
                range);
    }

    private boolean at(String keyword) {
        return peek() instanceof TemplatePiece.Closer closer && closer.keyword().equals(keyword);
    }

    private SourceRange close(TemplatePiece opener, String keyword) {
        if (!at(keyword)) {
            TemplatePiece found = peek();
            throw DiagnosticException.error(
                    "Unclosed template directive",
                    "The directive on line " + opener.range().line() + " needs a matching %{ " + keyword + " }.",
                    (found == null ? opener : found).range());
        }
        return opener.range().to(pieces.get(next++).range());
    }
}

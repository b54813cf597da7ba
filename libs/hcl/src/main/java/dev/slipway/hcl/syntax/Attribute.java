package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;

/** {@code name = expression}. */
public record Attribute(String name, Expression expression, SourceRange range, SourceRange nameRange) {
    public Attribute withExpression(Expression other) {
        return new Attribute(name, other, range, nameRange);
    }
}

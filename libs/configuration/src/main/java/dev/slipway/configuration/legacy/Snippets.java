package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.ExpressionResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.Places;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Subexpressions;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;

/** Builds the expressions that take the place of older forms. They are reported at the place of what they replace. */
final class Snippets {
    private Snippets() {}

    /** Empty if the text is not an expression. */
    static Optional<Expression> parse(String text, SourceRange range) {
        ExpressionResult result =
                Parser.parseExpression(text, Places.allAt(range), new Allowance(Parser.DEFAULT_MAX_DEPTH));
        return result.hasErrors() ? Optional.empty() : Optional.of(result.expression());
    }

    /** Plain text if it is not a template. */
    static Expression template(String text, SourceRange range) {
        ExpressionResult result =
                Parser.parseTemplate(text, Places.allAt(range), new Allowance(Parser.DEFAULT_MAX_DEPTH));
        return result.hasErrors() ? new Expression.Literal(Value.of(text), range) : result.expression();
    }

    /** The expression of a pattern, with {@code part} in the place of each underscore. */
    static Expression fill(String pattern, Expression part) {
        return fill(parse(pattern, part.range()).orElseThrow(), part);
    }

    private static Expression fill(Expression pattern, Expression part) {
        return References.asKeyword(pattern).equals(Optional.of("_"))
                ? part
                : Subexpressions.replace(pattern, inner -> fill(inner, part));
    }

    static Expression call(String function, Expression argument) {
        return call(function, List.of(argument), argument.range());
    }

    static Expression call(String function, List<Expression> arguments, SourceRange range) {
        return new Expression.Call(function, List.copyOf(arguments), false, range, range);
    }

    static Expression number(long number, SourceRange range) {
        return new Expression.Literal(Value.of(number), range);
    }

    static boolean isNumber(Expression expression) {
        return expression instanceof Expression.Literal literal && literal.value() instanceof NumberValue;
    }

    /** The text of a string that has no interpolation. */
    static Optional<String> text(Expression expression) {
        return expression instanceof Expression.Literal literal && literal.value() instanceof StringValue string
                ? Optional.of(string.value())
                : Optional.empty();
    }

    /** What is inside any parentheses, and inside a string that is one interpolation. */
    static Expression unwrapped(Expression expression) {
        return switch (expression) {
            case Expression.Interpolation interpolation -> unwrapped(interpolation.inner());
            case Expression.Parentheses parentheses -> unwrapped(parentheses.inner());
            default -> expression;
        };
    }
}

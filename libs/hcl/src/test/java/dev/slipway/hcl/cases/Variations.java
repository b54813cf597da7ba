package dev.slipway.hcl.cases;

import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.ExpressionResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.syntax.Step;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Rewrites a case with one of its sub-expressions made unknown or sensitive. */
public final class Variations {
    /** A case's source, cut around one sub-expression. */
    public record Site(String before, String part, String after) {
        public String original() {
            return before + part + after;
        }

        public String sensitive() {
            return before + "sensitive(" + enclosed() + ")" + after;
        }

        public String unknownOfItsType() {
            return before + "(local.unknown_bool ? " + enclosed() + " : " + enclosed() + ")" + after;
        }

        public String unknownOfAnyType() {
            return before + "(local.unknown)" + after;
        }

        private String enclosed() {
            return part.startsWith("<<") ? part + "\n" : part;
        }
    }

    private Variations() {}

    public static List<Site> of(LanguageCase example) {
        String source = example.source();
        ExpressionResult parsed = Parser.parseExpression("case", source + "\n");
        if (parsed.hasErrors()) {
            return List.of();
        }
        return within(parsed.expression())
                .map(Expression::range)
                .map(range -> new Site(
                        source.substring(0, range.start().offset()),
                        source.substring(range.start().offset(), range.end().offset()),
                        source.substring(range.end().offset())))
                .toList();
    }

    private static Stream<Expression> within(Expression expression) {
        return children(expression)
                .filter(Objects::nonNull)
                .flatMap(child -> Stream.concat(Stream.of(child), within(child)));
    }

    private static Stream<Expression> children(Expression expression) {
        return switch (expression) {
            case Expression.Literal literal -> Stream.empty();
            case Expression.Variable variable -> Stream.empty();
            case Expression.Traversal traversal ->
                Stream.concat(Stream.of(traversal.source()), keys(traversal.steps()));
            case Expression.Call call ->
                call.arguments().stream().limit(call.name().equals("convert") ? 1 : Long.MAX_VALUE);
            case Expression.TupleConstructor tuple -> tuple.elements().stream();
            case Expression.ObjectConstructor object ->
                object.items().stream()
                        .flatMap(item -> item.key() instanceof Expression.Literal
                                ? Stream.of(item.value())
                                : Stream.of(item.key(), item.value()));
            case Expression.Parentheses parentheses -> Stream.of(parentheses.inner());
            case Expression.Negate negate -> Stream.of(negate.operand());
            case Expression.Not not -> Stream.of(not.operand());
            case Expression.Operation operation ->
                Stream.concat(
                        Stream.of(operation.first()), operation.rest().stream().map(Expression.Operand::expression));
            case Expression.Conditional choice -> Stream.of(choice.condition(), choice.whenTrue(), choice.whenFalse());
            case Expression.For loop -> Stream.of(loop.collection(), loop.key(), loop.value(), loop.condition());
            case Expression.Interpolation interpolation -> Stream.of(interpolation.inner());
            case Expression.Template template -> insertions(template);
            case Expression.TemplateFor directive -> insertions(directive);
        };
    }

    /** The expressions inside a template's sequences. Its text and its directives are not expressions to rewrite. */
    private static Stream<Expression> insertions(Expression part) {
        return switch (part) {
            case Expression.Literal text -> Stream.empty();
            case Expression.Template template -> template.parts().stream().flatMap(Variations::insertions);
            case Expression.TemplateFor directive ->
                Stream.concat(
                        Stream.of(directive.loop().collection()),
                        insertions(directive.loop().value()));
            case Expression.Conditional choice ->
                Stream.concat(
                        Stream.of(choice.condition()),
                        Stream.of(choice.whenTrue(), choice.whenFalse()).flatMap(Variations::insertions));
            default -> Stream.of(part);
        };
    }

    /** The keys in brackets; the one in {@code list.0} cannot be anything but digits. */
    private static Stream<Expression> keys(List<Step> steps) {
        return steps.stream().flatMap(step -> switch (step) {
            case Step.GetAttribute attribute -> Stream.empty();
            case Step.Index index ->
                Stream.of(index.key())
                        .filter(key -> !key.range().end().equals(index.range().end()));
            case Step.Splat splat -> keys(splat.each());
        });
    }
}

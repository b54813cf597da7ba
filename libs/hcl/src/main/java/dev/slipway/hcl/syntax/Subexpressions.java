package dev.slipway.hcl.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The expressions directly inside another. */
public final class Subexpressions {
    private Subexpressions() {}

    public static List<Expression> of(Expression expression) {
        List<Expression> found = new ArrayList<>();
        Expression unused = replace(expression, inner -> {
            found.add(inner);
            return inner;
        });
        return found;
    }

    /** The same expression, with each one directly inside it replaced. */
    public static Expression replace(Expression expression, UnaryOperator<Expression> change) {
        return switch (expression) {
            case Expression.Literal literal -> literal;
            case Expression.Variable variable -> variable;
            case Expression.Traversal traversal ->
                new Expression.Traversal(
                        change.apply(traversal.source()), steps(traversal.steps(), change), traversal.range());
            case Expression.Call call ->
                new Expression.Call(
                        call.name(), each(call.arguments(), change), call.expandLast(), call.range(), call.nameRange());
            case Expression.TupleConstructor tuple ->
                new Expression.TupleConstructor(each(tuple.elements(), change), tuple.range());
            case Expression.ObjectConstructor object ->
                new Expression.ObjectConstructor(
                        each(
                                object.items(),
                                item -> new Expression.Item(change.apply(item.key()), change.apply(item.value()))),
                        object.range());
            case Expression.Parentheses parentheses ->
                new Expression.Parentheses(change.apply(parentheses.inner()), parentheses.range());
            case Expression.Negate negate -> new Expression.Negate(change.apply(negate.operand()), negate.range());
            case Expression.Not not -> new Expression.Not(change.apply(not.operand()), not.range());
            case Expression.Operation operation ->
                new Expression.Operation(
                        change.apply(operation.first()),
                        each(
                                operation.rest(),
                                next -> new Expression.Operand(next.operator(), change.apply(next.expression()))),
                        operation.range());
            case Expression.Conditional conditional ->
                new Expression.Conditional(
                        change.apply(conditional.condition()),
                        change.apply(conditional.whenTrue()),
                        change.apply(conditional.whenFalse()),
                        conditional.range());
            case Expression.For loop -> loop(loop, change);
            case Expression.Template template ->
                new Expression.Template(each(template.parts(), change), template.range());
            case Expression.Interpolation interpolation ->
                new Expression.Interpolation(change.apply(interpolation.inner()), interpolation.range());
            case Expression.TemplateFor directive ->
                new Expression.TemplateFor(loop(directive.loop(), change), directive.range());
        };
    }

    private static Expression.For loop(Expression.For loop, UnaryOperator<Expression> change) {
        return new Expression.For(
                loop.keyName(),
                loop.valueName(),
                change.apply(loop.collection()),
                ifPresent(loop.key(), change),
                change.apply(loop.value()),
                ifPresent(loop.condition(), change),
                loop.grouped(),
                loop.range());
    }

    private static List<Step> steps(List<Step> steps, UnaryOperator<Expression> change) {
        return each(steps, step -> switch (step) {
            case Step.GetAttribute attribute -> attribute;
            case Step.Index index -> new Step.Index(change.apply(index.key()), index.range());
            case Step.Splat splat -> new Step.Splat(steps(splat.each(), change), splat.range());
        });
    }

    private static @Nullable Expression ifPresent(@Nullable Expression expression, UnaryOperator<Expression> change) {
        return expression == null ? null : change.apply(expression);
    }

    // A loop, since a stream would take several times the stack at each level of nesting.
    static <T> List<T> each(List<T> items, UnaryOperator<T> change) {
        List<T> changed = new ArrayList<>(items.size());
        for (T item : items) {
            changed.add(change.apply(item));
        }
        return List.copyOf(changed);
    }
}

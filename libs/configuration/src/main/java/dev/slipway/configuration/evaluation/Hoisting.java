package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * Replaces the parts of an expression that are the same for every instance by their values. Without it, {@code
 * element(a.b[*].id, count.index)} would cost each instance the whole list, and each would read its own copy of a key.
 */
final class Hoisting {
    private final Predicate<Reference> sameForAll;
    private final Function<Expression, Optional<Value>> evaluate;

    /** Takes an evaluator that declines what it cannot share. */
    Hoisting(Predicate<Reference> sameForAll, Function<Expression, Optional<Value>> evaluate) {
        this.sameForAll = sameForAll;
        this.evaluate = evaluate;
    }

    Expression apply(Expression expression) {
        if (expression instanceof Expression.Literal || !isInvariant(expression)) {
            return applyToParts(expression);
        }
        return evaluate.apply(expression)
                .<Expression>map(value -> new Expression.Literal(value, expression.range()))
                .orElse(expression);
    }

    private boolean isInvariant(Expression expression) {
        return References.in(expression).stream().allMatch(sameForAll);
    }

    private Expression applyToParts(Expression expression) {
        SourceRange range = expression.range();
        return switch (expression) {
            case Expression.Literal literal -> literal;
            case Expression.Variable variable -> variable;
            case Expression.Traversal traversal -> traversal(traversal);
            case Expression.Call call ->
                new Expression.Call(call.name(), each(call.arguments()), call.expandLast(), range, call.nameRange());
            case Expression.TupleConstructor tuple -> new Expression.TupleConstructor(each(tuple.elements()), range);
            case Expression.ObjectConstructor object ->
                new Expression.ObjectConstructor(
                        object.items().stream()
                                .map(item -> new Expression.Item(apply(item.key()), apply(item.value())))
                                .toList(),
                        range);
            case Expression.Parentheses parentheses -> new Expression.Parentheses(apply(parentheses.inner()), range);
            case Expression.Negate negate -> new Expression.Negate(apply(negate.operand()), range);
            case Expression.Not not -> new Expression.Not(apply(not.operand()), range);
            case Expression.Operation operation ->
                new Expression.Operation(
                        apply(operation.first()),
                        operation.rest().stream()
                                .map(operand -> new Expression.Operand(operand.operator(), apply(operand.expression())))
                                .toList(),
                        range);
            case Expression.Conditional choice ->
                new Expression.Conditional(
                        apply(choice.condition()), apply(choice.whenTrue()), apply(choice.whenFalse()), range);
            case Expression.For loop -> loop(loop);
            case Expression.Template template -> new Expression.Template(each(template.parts()), range);
            case Expression.Interpolation interpolation ->
                new Expression.Interpolation(apply(interpolation.inner()), range);
            case Expression.TemplateFor directive -> new Expression.TemplateFor(loop(directive.loop()), range);
        };
    }

    private List<Expression> each(List<Expression> expressions) {
        return expressions.stream().map(this::apply).toList();
    }

    /** In {@code a.b.*.id[count.index]} the steps before the index are shared. */
    private Expression traversal(Expression.Traversal traversal) {
        Expression source = traversal.source();
        List<Step> steps = traversal.steps();
        int shared = (int) steps.stream().takeWhile(this::isInvariant).count();
        if (steps.subList(0, shared).stream().anyMatch(Step.Splat.class::isInstance)) {
            Expression start = new Expression.Traversal(
                    source,
                    steps.subList(0, shared),
                    source.range().to(steps.get(shared - 1).range()));
            if (isInvariant(start)) {
                source = start;
                steps = steps.subList(shared, steps.size());
            }
        }
        return new Expression.Traversal(
                source instanceof Expression.Variable ? source : apply(source),
                steps.stream()
                        .map(step -> step instanceof Step.Index index
                                ? new Step.Index(apply(index.key()), index.range())
                                : step)
                        .toList(),
                traversal.range());
    }

    private boolean isInvariant(Step step) {
        return switch (step) {
            case Step.GetAttribute attribute -> true;
            case Step.Index index -> isInvariant(index.key());
            case Step.Splat splat -> splat.each().stream().allMatch(this::isInvariant);
        };
    }

    private Expression.For loop(Expression.For loop) {
        Hoisting body = new Hoisting(
                sameForAll.and(reference -> !reference.root().equals(loop.valueName())
                        && !reference.root().equals(loop.keyName())),
                evaluate);
        return new Expression.For(
                loop.keyName(),
                loop.valueName(),
                apply(loop.collection()),
                loop.key() == null ? null : body.apply(loop.key()),
                body.apply(loop.value()),
                loop.condition() == null ? null : body.apply(loop.condition()),
                loop.grouped(),
                loop.range());
    }
}

package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What an expression refers to, found without evaluating it. */
public final class References {
    private final List<Reference> references = new ArrayList<>();
    private final List<Expression.Call> calls = new ArrayList<>();

    private References(Expression expression) {
        visit(expression, Set.of());
    }

    /** The free variables, in source order. Names that a {@code for} binds are left out. */
    public static List<Reference> in(Expression expression) {
        return List.copyOf(new References(expression).references);
    }

    /** Every function call, in source order. */
    public static List<Expression.Call> callsIn(Expression expression) {
        return List.copyOf(new References(expression).calls);
    }

    /** The names of the functions called, as written. */
    public static Set<String> functionsIn(Expression expression) {
        Set<String> names = new LinkedHashSet<>();
        callsIn(expression).forEach(call -> names.add(call.name()));
        return names;
    }

    /** The expression as a reference, if that is all it is; as in {@code depends_on}. */
    public static Optional<Reference> asReference(Expression expression) {
        return switch (expression) {
            case Expression.Variable variable -> Optional.of(reference(variable, List.of()));
            case Expression.Traversal(Expression.Variable root, List<Step> steps, SourceRange range) ->
                Optional.of(reference(root, steps))
                        .filter(reference -> reference.parts().size() == steps.size());
            default -> Optional.empty();
        };
    }

    /** The expression as a bare word, if that is all it is; as in {@code when = destroy}. */
    public static Optional<String> asKeyword(Expression expression) {
        return expression instanceof Expression.Variable variable ? Optional.of(variable.name()) : Optional.empty();
    }

    private static Reference reference(Expression.Variable root, List<Step> steps) {
        List<Reference.Part> parts = new ArrayList<>();
        SourceRange range = root.range();
        for (Step step : steps) {
            if (step instanceof Step.GetAttribute attribute) {
                parts.add(new Reference.Name(attribute.name()));
            } else if (step instanceof Step.Index index && index.key() instanceof Expression.Literal literal) {
                parts.add(new Reference.Key(literal.value()));
            } else {
                break;
            }
            range = range.to(step.range());
        }
        return new Reference(root.name(), parts, range);
    }

    private void visit(@Nullable Expression expression, Set<String> bound) {
        switch (expression) {
            case null -> {}
            case Expression.Literal literal -> {}
            case Expression.Variable variable -> add(variable, List.of(), bound);
            case Expression.Traversal traversal -> {
                if (traversal.source() instanceof Expression.Variable root) {
                    add(root, traversal.steps(), bound);
                } else {
                    visit(traversal.source(), bound);
                }
                visitSteps(traversal.steps(), bound);
            }
            case Expression.Call call -> {
                calls.add(call);
                // The second argument of convert() is a type, whose words are neither variables nor functions.
                boolean takesType = call.name().equals("convert") || call.name().equals("core::convert");
                call.arguments().stream()
                        .limit(takesType ? 1 : Long.MAX_VALUE)
                        .forEach(argument -> visit(argument, bound));
            }
            case Expression.TupleConstructor tuple -> tuple.elements().forEach(element -> visit(element, bound));
            case Expression.ObjectConstructor object ->
                object.items().forEach(item -> {
                    visit(item.key(), bound);
                    visit(item.value(), bound);
                });
            case Expression.Parentheses parentheses -> visit(parentheses.inner(), bound);
            case Expression.Negate negate -> visit(negate.operand(), bound);
            case Expression.Not not -> visit(not.operand(), bound);
            case Expression.Operation operation -> {
                visit(operation.first(), bound);
                operation.rest().forEach(operand -> visit(operand.expression(), bound));
            }
            case Expression.Conditional conditional -> {
                visit(conditional.condition(), bound);
                visit(conditional.whenTrue(), bound);
                visit(conditional.whenFalse(), bound);
            }
            case Expression.For loop -> visitFor(loop, bound);
            case Expression.Template template -> template.parts().forEach(part -> visit(part, bound));
            case Expression.Interpolation interpolation -> visit(interpolation.inner(), bound);
            case Expression.TemplateFor directive -> visitFor(directive.loop(), bound);
        }
    }

    private void add(Expression.Variable root, List<Step> steps, Set<String> bound) {
        if (!bound.contains(root.name())) {
            references.add(reference(root, steps));
        }
    }

    private void visitSteps(List<Step> steps, Set<String> bound) {
        for (Step step : steps) {
            switch (step) {
                case Step.GetAttribute attribute -> {}
                case Step.Index index -> visit(index.key(), bound);
                case Step.Splat splat -> visitSteps(splat.each(), bound);
            }
        }
    }

    private void visitFor(Expression.For loop, Set<String> bound) {
        visit(loop.collection(), bound);
        Set<String> inner = new HashSet<>(bound);
        inner.add(loop.valueName());
        if (loop.keyName() != null) {
            inner.add(loop.keyName());
        }
        visit(loop.key(), inner);
        visit(loop.value(), inner);
        visit(loop.condition(), inner);
    }
}

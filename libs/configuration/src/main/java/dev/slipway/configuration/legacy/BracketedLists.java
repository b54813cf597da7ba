package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Subexpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Splices {@code ["${list}"]} as Terraform 0.11 did, in a directory that no later one could read. Anywhere else the
 * brackets make a nested list, and {@link LegacyValues} steps in only if that does not fit.
 */
final class BracketedLists {
    /** Nothing gives these a type, so no later conversion would notice a list inside the list. */
    private static final Set<String> UNTYPED = Set.of("locals", "output", "module");

    private final Declared declared;
    private final Findings findings;

    BracketedLists(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
    }

    Body splice(Body file) {
        return file.mapBlocks(block -> block.withBody(splice(block.body(), UNTYPED.contains(block.type()))));
    }

    private Body splice(Body body, boolean untyped) {
        return body.mapAttributes(attribute -> attribute.withExpression(splice(attribute.expression(), untyped)))
                .mapBlocks(block -> block.withBody(splice(block.body(), untyped)));
    }

    private Expression splice(Expression expression, boolean untyped) {
        if (!(expression instanceof Expression.ObjectConstructor
                || expression instanceof Expression.TupleConstructor)) {
            return expression;
        }
        Expression inner = Subexpressions.replace(expression, part -> splice(part, untyped));
        if (!(inner instanceof Expression.TupleConstructor tuple)) {
            return inner;
        }
        List<Declared.Kind> kinds = tuple.elements().stream()
                .map(element ->
                        element instanceof Expression.Interpolation ? declared.kindOf(element) : Declared.Kind.OTHER)
                .toList();
        boolean anyList = kinds.contains(Declared.Kind.LIST);
        if (anyList) {
            findings.add(OlderForm.LIST_IN_BRACKETS, tuple.range(), LegacyValues.BRACKETS_ADVICE);
        }
        if (kinds.contains(Declared.Kind.UNDECIDED)) {
            return anyList || untyped ? Snippets.call("flatten", tuple) : tuple;
        }
        return anyList ? concatenation(tuple, kinds) : tuple;
    }

    private static Expression concatenation(Expression.TupleConstructor tuple, List<Declared.Kind> kinds) {
        List<Expression> lists = new ArrayList<>();
        for (int index = 0; index < kinds.size(); index++) {
            Expression element = tuple.elements().get(index);
            lists.add(
                    kinds.get(index) == Declared.Kind.LIST
                            ? element
                            : new Expression.TupleConstructor(List.of(element), element.range()));
        }
        // Still an interpolation, so that a list which came nested from another module can be fitted later.
        return new Expression.Interpolation(Snippets.call("concat", lists, tuple.range()), tuple.range());
    }
}

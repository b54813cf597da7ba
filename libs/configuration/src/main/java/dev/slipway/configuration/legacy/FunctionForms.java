package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Subexpressions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** The calls that only an older Terraform could make. */
final class FunctionForms {
    /** No file can write this name, so it hides none. */
    private static final String ELEMENT = "each element";

    /** A list inside the list is always an error for these. */
    private static final Set<String> TAKE_STRINGS = Set.of("join", "compact", "sort");

    private final Declared declared;
    private final Findings findings;

    FunctionForms(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
    }

    /** Where {@code mayFail}, as inside {@code try}, a call that fails today has a modern meaning of its own. */
    Expression modernize(Expression.Call call, boolean mayFail) {
        List<Expression> arguments = call.arguments();
        if (call.name().equals("list") && (!call.expandLast() || arguments.size() == 1)) {
            findings.add(OlderForm.LIST_FUNCTION, call.nameRange(), "Write tolist([a, b]) for list(a, b).");
            Expression elements =
                    call.expandLast() ? arguments.getFirst() : new Expression.TupleConstructor(arguments, call.range());
            // Maps in a list did not need one type of element between them, as they would for tolist().
            boolean ofMaps = arguments.size() > 1
                    && arguments.stream()
                            .allMatch(argument -> argument instanceof Expression.Call inner
                                    && inner.name().equals("tomap"));
            return ofMaps ? elements : Snippets.call("tolist", List.of(elements), call.range());
        }
        if (call.expandLast()) {
            return call;
        }
        if (call.name().equals("map") && arguments.size() % 2 == 0) {
            findings.add(OlderForm.MAP_FUNCTION, call.nameRange(), "Write tomap({ a = b }) for map(\"a\", b).");
            return Snippets.call("tomap", pairs(call));
        }
        if (call.name().equals("replace")
                && arguments.size() == 3
                && !mayFail
                && declared.kindOf(arguments.getFirst()) == Declared.Kind.LIST) {
            findings.add(
                    OlderForm.REPLACE_OVER_LIST,
                    call.nameRange(),
                    "Write [for text in list : replace(text, old, new)].");
            return replaceEach(call);
        }
        return !mayFail && TAKE_STRINGS.contains(call.name()) ? Subexpressions.replace(call, this::flat) : call;
    }

    private Expression flat(Expression argument) {
        if (!declared.isListInBrackets(argument)) {
            return argument;
        }
        findings.add(OlderForm.LIST_IN_BRACKETS, argument.range(), LegacyValues.BRACKETS_ADVICE);
        return Snippets.call("flatten", argument);
    }

    private static Expression pairs(Expression.Call call) {
        List<Expression.Item> items = new ArrayList<>();
        for (int index = 0; index < call.arguments().size(); index += 2) {
            Expression key = call.arguments().get(index);
            items.add(new Expression.Item(
                    new Expression.Parentheses(key, key.range()),
                    call.arguments().get(index + 1)));
        }
        return new Expression.ObjectConstructor(List.copyOf(items), call.range());
    }

    private static Expression replaceEach(Expression.Call call) {
        Expression list = call.arguments().getFirst();
        List<Expression> arguments = new ArrayList<>(call.arguments());
        arguments.set(0, new Expression.Variable(ELEMENT, list.range()));
        return new Expression.For(
                null,
                ELEMENT,
                list,
                null,
                Snippets.call("replace", arguments, call.range()),
                null,
                false,
                call.range());
    }
}

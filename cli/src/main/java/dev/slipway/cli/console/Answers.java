package dev.slipway.cli.console;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.function.Function;

/** Evaluates entries, and hands each outcome to the replies. */
record Answers(Function<Expression, Value> evaluator, Replies replies) {
    /** Returns whether it succeeded. */
    boolean answer(Entries.Entry entry) {
        if (entry.isBlank()) {
            replies.nothing();
            return true;
        }
        try {
            Expression expression = entry.expression();
            if (expression instanceof Expression.Call call && call.name().matches("(core::)?type")) {
                replies.type(typeOf(call));
            } else {
                replies.value(evaluator.apply(expression));
            }
            return true;
        } catch (DiagnosticException e) {
            replies.errors(e.diagnostics());
            return false;
        }
    }

    private String typeOf(Expression.Call call) {
        if (call.arguments().size() != 1 || call.expandLast()) {
            throw DiagnosticException.error("Invalid function arguments", "\"type\" takes one argument.", call.range());
        }
        Value value = evaluator.apply(call.arguments().getFirst());
        return hasSecretNames(value) ? ValueFormatter.SENSITIVE : ValueFormatter.console(value.type());
    }

    /** An object's type spells out its keys. */
    private static boolean hasSecretNames(Value value) {
        if (value.isSensitive() || !value.containsSensitive()) {
            return value.isSensitive() && hasNames(value.type());
        }
        return (value instanceof SequenceValue
                        ? value.elements()
                        : value.attributes().values())
                .stream().anyMatch(Answers::hasSecretNames);
    }

    private static boolean hasNames(Type type) {
        return type instanceof Type.ObjectType || Types.parts(type).stream().anyMatch(Answers::hasNames);
    }
}

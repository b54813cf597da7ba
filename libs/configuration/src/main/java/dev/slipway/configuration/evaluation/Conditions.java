package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Condition;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Tests conditions. One that is unknown passes, and is tested again when it is known. */
final class Conditions {
    private Conditions() {}

    /** An error for each condition that is false. A mistake in an expression is thrown instead. */
    static List<Diagnostic> failures(List<Condition> conditions, String summary, Context context, Subject subject) {
        if (conditions.isEmpty()) {
            return List.of();
        }
        Problems mistakes = new Problems();
        List<Diagnostic> failures = conditions.stream()
                .flatMap(
                        condition -> mistakes
                                .attempt(() -> failure(condition, summary, context, subject))
                                .flatMap(Function.identity())
                                .stream())
                .toList();
        if (mistakes.hasErrors()) {
            mistakes.addAll(failures);
            mistakes.throwIfErrors();
        }
        return failures;
    }

    private static Optional<Diagnostic> failure(Condition condition, String summary, Context context, Subject subject) {
        Value holds = evaluate(condition.condition(), Type.BOOL, context, subject);
        if (!holds.isKnown() || holds.asBoolean()) {
            return Optional.empty();
        }
        Value message = evaluate(condition.errorMessage(), Type.STRING, context, subject);
        String detail = message.isKnown() && !message.isSensitive()
                ? message.asString().strip()
                : "Its error message is not shown, because that refers to sensitive or unknown values.";
        return Optional.of(
                Diagnostic.error(summary, detail, condition.condition().range()));
    }

    private static Value evaluate(Argument argument, Type type, Context context, Subject subject) {
        Value value = context.expressions().convert(argument, context.evaluate(argument, subject), type);
        if (value.isNull()) {
            throw DiagnosticException.error(
                    "Invalid condition", "\"" + argument.name() + "\" must not be null.", argument.range());
        }
        return value;
    }
}

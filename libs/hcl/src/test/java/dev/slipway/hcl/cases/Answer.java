package dev.slipway.hcl.cases;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.value.Equality;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.regex.Pattern;

/** What became of an expression, in the words of {@code tofu console}. */
sealed interface Answer {
    /** A value, its type, and the result of {@code == null}, which shows what is certain about an unknown. */
    record Result(String value, String type, String isNull) implements Answer {}

    record Failure(String message) implements Answer {}

    static Answer of(String source, Environment environment) {
        return of(source, environment, Fixture.SCOPE);
    }

    static Answer of(String source, Environment environment, Scope scope) {
        try {
            Value value = Fixture.evaluate(source, environment, scope);
            return new Result(
                    ValueFormatter.console(value),
                    ValueFormatter.console(value.type()),
                    ValueFormatter.console(Equality.test(value.unmarkDeep(), Value.nullValue())));
        } catch (DiagnosticException e) {
            return new Failure(String.valueOf(e.getMessage()));
        }
    }

    /** The words of an error are our own. */
    default boolean agreesWith(Answer other) {
        return (this instanceof Result ours && other instanceof Result theirs)
                ? (ours.value().equals(theirs.value()) && ours.type().equals(theirs.type()) && refines(other))
                : getClass() == other.getClass();
    }

    /** Whether this says all that {@code other} says, and differs at most where that is unknown or has no type yet. */
    default boolean refines(Answer other) {
        return this instanceof Result ours
                && other instanceof Result theirs
                && fills(ours.value(), theirs.value(), ValueFormatter.UNKNOWN)
                && fills(ours.isNull(), theirs.isNull(), ValueFormatter.UNKNOWN)
                && fills(ours.type(), theirs.type(), "dynamic");
    }

    private static boolean fills(String text, String outline, String gap) {
        return text.equals(outline)
                || text.matches("(?s)" + Pattern.quote(outline).replace(gap, "\\E.*\\Q"));
    }
}

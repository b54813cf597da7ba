package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.List;

/** Evaluates {@code a ? b : c}. Both results are evaluated, to agree on a type; only the chosen one's errors count. */
final class Conditionals {
    private static final String INCONSISTENT = "Inconsistent conditional result types";

    private Conditionals() {}

    static Value evaluate(Evaluation evaluation, Expression.Conditional conditional, Scope scope) {
        Value condition = Evaluation.require(
                evaluation.evaluate(conditional.condition(), scope),
                Type.BOOL,
                "Invalid condition",
                "The condition",
                conditional.condition().range());
        Attempt whenTrue = evaluation.attempt(conditional.whenTrue(), scope);
        Attempt whenFalse = evaluation.attempt(conditional.whenFalse(), scope);
        SourceRange results =
                conditional.whenTrue().range().to(conditional.whenFalse().range());
        Type type = resultType(whenTrue.value(), whenFalse.value(), results);
        boolean sensitive = condition.isSensitive()
                || whenTrue.value().isSensitive()
                || whenFalse.value().isSensitive();
        if (!condition.isKnown()) {
            return Value.unknown(type)
                    .markSensitiveIf(sensitive
                            || whenTrue.value().containsSensitive()
                            || whenFalse.value().containsSensitive());
        }
        try {
            return Conversions.convert((condition.asBoolean() ? whenTrue : whenFalse).orThrow(), type)
                    .markSensitiveIf(sensitive);
        } catch (ConversionException e) {
            throw DiagnosticException.error(
                    INCONSISTENT, "The result does not fit the other one's type: " + e.reason() + ".", results);
        }
    }

    private static Type resultType(Value whenTrue, Value whenFalse, SourceRange range) {
        if (Types.isDynamic(whenTrue.type()) || Types.isDynamic(whenFalse.type())) {
            Value untyped = Types.isDynamic(whenTrue.type()) ? whenTrue : whenFalse;
            Value other = Types.isDynamic(whenTrue.type()) ? whenFalse : whenTrue;
            return untyped.isNull() ? other.type() : Type.DYNAMIC;
        }
        return Conversions.unify(List.of(whenTrue.type(), whenFalse.type()))
                .orElseThrow(() -> DiagnosticException.error(
                        INCONSISTENT,
                        "Both results must convert to one type, but they are " + describe(whenTrue) + " and "
                                + describe(whenFalse) + ".",
                        range));
    }

    /** An object's type names its keys, which may be secret. */
    private static String describe(Value value) {
        boolean brief = value.containsSensitive() || value.nestedSize() > 8 || value.depth() == 0;
        return brief ? value.type().friendlyName() : value.type().toString();
    }
}

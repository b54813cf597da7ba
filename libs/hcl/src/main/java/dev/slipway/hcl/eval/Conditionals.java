package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;

/** Evaluates {@code a ? b : c}. Both results are evaluated, to agree on a type; only the chosen one's errors count. */
final class Conditionals {
    private static final String INCONSISTENT = "Inconsistent conditional result types";

    private Conditionals() {}

    static Value evaluate(Evaluation evaluation, Expression.Conditional conditional, Scope scope) {
        Attempt test = evaluation.attempt(conditional.condition(), scope);
        Value condition = test.failed()
                ? Value.unknown(Type.BOOL)
                : Evaluation.require(
                        test.value(),
                        Type.BOOL,
                        "Invalid condition",
                        "The condition",
                        conditional.condition().range());
        Attempt whenTrue = evaluation.attempt(conditional.whenTrue(), scope);
        Attempt whenFalse = evaluation.attempt(conditional.whenFalse(), scope);
        SourceRange results =
                conditional.whenTrue().range().to(conditional.whenFalse().range());
        if (!whenTrue.value().type().equals(whenFalse.value().type())) {
            evaluation.spend(
                    2 * (whenTrue.value().nestedSize() + whenFalse.value().nestedSize()));
        }
        Optional<Type> shared = resultType(whenTrue.value(), whenFalse.value());
        if (test.failed()) {
            throw new PartialFailure(test.errors(), conditional, Value.unknown(shared.orElse(Type.DYNAMIC)));
        }
        Type type = shared.orElseThrow(() -> DiagnosticException.error(
                INCONSISTENT,
                "Both results must convert to one type, but they are " + describe(whenTrue.value()) + " and "
                        + describe(whenFalse.value()) + ".",
                results));
        boolean sensitive = condition.isSensitive()
                || whenTrue.value().isSensitive()
                || whenFalse.value().isSensitive();
        if (!condition.isKnown()) {
            return either(whenTrue.value(), whenFalse.value(), type)
                    .markSensitiveIf(sensitive
                            || whenTrue.value().containsSensitive()
                            || whenFalse.value().containsSensitive());
        }
        Attempt chosen = condition.asBoolean() ? whenTrue : whenFalse;
        if (chosen.failed()) {
            throw new PartialFailure(chosen.errors(), conditional, Value.unknown(type));
        }
        try {
            return Conversions.convert(chosen.value(), type).markSensitiveIf(sensitive);
        } catch (ConversionException e) {
            throw DiagnosticException.error(
                    INCONSISTENT, "The result does not fit the other one's type: " + e.reason() + ".", results);
        }
    }

    /** What is certain of the result, whichever way the condition turns out. */
    private static Value either(Value whenTrue, Value whenFalse, Type type) {
        if (whenTrue.isNull() && whenFalse.isNull()) {
            return Value.nullOf(type);
        }
        Refinement shared = Refinement.of(whenTrue).or(Refinement.of(whenFalse));
        // A conversion can change a length, and makes a number's bounds meaningless.
        return whenTrue.type().equals(whenFalse.type())
                ? Value.unknown(type, shared)
                : Value.unknown(type, shared.notNull() ? Refinement.NOT_NULL : Refinement.NONE);
    }

    private static Optional<Type> resultType(Value whenTrue, Value whenFalse) {
        if (Types.isDynamic(whenTrue.type()) || Types.isDynamic(whenFalse.type())) {
            Value untyped = Types.isDynamic(whenTrue.type()) ? whenTrue : whenFalse;
            Value other = Types.isDynamic(whenTrue.type()) ? whenFalse : whenTrue;
            return Optional.of(untyped.isNull() ? other.type() : Type.DYNAMIC);
        }
        return Conversions.unify(List.of(whenTrue.type(), whenFalse.type()));
    }

    /** An object's type names its keys, which may be secret. */
    private static String describe(Value value) {
        boolean brief = value.containsSensitive() || value.nestedSize() > 8 || value.depth() == 0;
        return brief ? value.type().friendlyName() : value.type().toString();
    }
}

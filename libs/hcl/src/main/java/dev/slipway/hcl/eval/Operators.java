package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Operator;
import dev.slipway.hcl.value.Arithmetic;
import dev.slipway.hcl.value.Bounds;
import dev.slipway.hcl.value.Equality;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Evaluates the unary and binary operators. */
final class Operators {
    private static final String INVALID_OPERAND = "Invalid operand";

    private Operators() {}

    static Value negate(Value operand, SourceRange range) {
        Value number = Evaluation.require(operand, Type.NUMBER, INVALID_OPERAND, "The operand", range);
        return (number.isKnown() ? Value.of(number.asNumber().negate()) : Value.unknownNotNull(Type.NUMBER))
                .markSensitiveIf(number.isSensitive());
    }

    static Value not(Value operand, SourceRange range) {
        Value truth = Evaluation.require(operand, Type.BOOL, INVALID_OPERAND, "The operand", range);
        return (truth.isKnown() ? Value.of(!truth.asBoolean()) : Value.unknownNotNull(Type.BOOL))
                .markSensitiveIf(truth.isSensitive());
    }

    static Value evaluate(Evaluation evaluation, Expression.Operation operation, Scope scope) {
        Operator first = operation.rest().getFirst().operator();
        if (first == Operator.AND || first == Operator.OR) {
            return logical(evaluation, operation, scope, first == Operator.OR);
        }
        Value result = evaluation.evaluate(operation.first(), scope);
        SourceRange soFar = operation.first().range();
        for (Expression.Operand operand : operation.rest()) {
            SourceRange rightRange = operand.expression().range();
            Value right = evaluation.evaluate(operand.expression(), scope);
            evaluation.spendOnReading(right);
            Value left = result;
            result = apply(operand.operator(), left, soFar, right, rightRange);
            if (result instanceof NumberValue) {
                evaluation.spend(Steps.ARITHMETIC + Steps.making(left) + Steps.making(right) + Steps.making(result));
            }
            soFar = soFar.to(rightRange);
        }
        return result;
    }

    private static Value apply(
            Operator operator, Value leftOperand, SourceRange leftRange, Value rightOperand, SourceRange rightRange) {
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            Value equal = Equality.test(leftOperand, rightOperand);
            return operator == Operator.EQUAL ? equal : not(equal, leftRange);
        }
        Value left = Evaluation.require(leftOperand, Type.NUMBER, INVALID_OPERAND, "The left operand", leftRange);
        Value right = Evaluation.require(rightOperand, Type.NUMBER, INVALID_OPERAND, "The right operand", rightRange);
        try {
            Value result = left.isKnown() && right.isKnown()
                    ? compute(operator, left.asNumber(), right.asNumber())
                    : estimate(operator, Bounds.of(left), Bounds.of(right));
            return result.markSensitiveIf(left.isSensitive() || right.isSensitive());
        } catch (ArithmeticException e) {
            throw DiagnosticException.error(
                    "Operation failed", "There is no result: " + e.getMessage() + ".", leftRange.to(rightRange));
        }
    }

    static Type resultType(Operator operator) {
        return switch (operator) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> Type.NUMBER;
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, EQUAL, NOT_EQUAL, AND, OR -> Type.BOOL;
        };
    }

    /** What the operands' bounds tell of the result, when one of them is unknown. */
    private static Value estimate(Operator operator, Bounds left, Bounds right) {
        return switch (operator) {
            case ADD -> numberWithin(left.combine(right, Arithmetic::add));
            case SUBTRACT -> numberWithin(left.combine(right, Arithmetic::subtract));
            case MULTIPLY -> numberWithin(left.combine(right, Arithmetic::multiply));
            case DIVIDE, MODULO -> numberWithin(Bounds.NONE);
            case LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL, EQUAL, NOT_EQUAL, AND, OR -> {
                Value atOneExtreme = compute(operator, left.least(), right.most());
                yield atOneExtreme.equals(compute(operator, left.most(), right.least()))
                        ? atOneExtreme
                        : Value.unknownNotNull(Type.BOOL);
            }
        };
    }

    private static Value numberWithin(Bounds bounds) {
        return Value.unknown(Type.NUMBER, Refinement.within(bounds));
    }

    private static Value compute(Operator operator, BigDecimal left, BigDecimal right) {
        return switch (operator) {
            case ADD -> Value.of(Arithmetic.add(left, right));
            case SUBTRACT -> Value.of(Arithmetic.subtract(left, right));
            case MULTIPLY -> Value.of(Arithmetic.multiply(left, right));
            case DIVIDE -> Value.of(Arithmetic.divide(left, right));
            case MODULO -> Value.of(Arithmetic.remainder(left, right));
            case LESS -> Value.of(left.compareTo(right) < 0);
            case LESS_OR_EQUAL -> Value.of(left.compareTo(right) <= 0);
            case GREATER -> Value.of(left.compareTo(right) > 0);
            case GREATER_OR_EQUAL -> Value.of(left.compareTo(right) >= 0);
            case EQUAL, NOT_EQUAL, AND, OR -> throw new IllegalArgumentException(operator + " does not take numbers");
        };
    }

    /** An operand equal to {@code decisive} settles the result, and excuses errors in the other operands. */
    private static Value logical(Evaluation evaluation, Expression.Operation operation, Scope scope, boolean decisive) {
        List<Expression> operands = new ArrayList<>(List.of(operation.first()));
        operation.rest().forEach(operand -> operands.add(operand.expression()));
        List<Diagnostic> errors = List.of();
        boolean decided = false;
        boolean unknown = false;
        boolean sensitive = false;
        for (Expression operand : operands) {
            Attempt attempt = evaluation.attempt(operand, scope);
            Value value = attempt.value();
            sensitive |= value.isSensitive();
            if (attempt.failed()) {
                errors = errors.isEmpty() && !unknown ? attempt.errors() : errors;
            } else if (value.isNull()) {
                // Terraform takes a null as false for "&&", and refuses one only if "||" depends on it.
                decided |= !decisive;
                errors = errors.isEmpty() && !unknown
                        ? List.of(Diagnostic.error(INVALID_OPERAND, "The operand must not be null.", operand.range()))
                        : errors;
            } else {
                Value truth = Evaluation.require(value, Type.BOOL, INVALID_OPERAND, "The operand", operand.range());
                unknown |= !truth.isKnown();
                decided |= truth.isKnown() && truth.asBoolean() == decisive;
            }
        }
        Value result = decided
                ? Value.of(decisive)
                : new Attempt(unknown ? Value.unknownNotNull(Type.BOOL) : Value.of(!decisive), errors).orThrow();
        return result.markSensitiveIf(sensitive);
    }
}

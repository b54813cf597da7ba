package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One top-level evaluation: the dispatch over kinds of expression, and the state that its parts share. */
final class Evaluation {
    /** Bounds the stack. The parser's limit is for one file, and templates that include each other add theirs up. */
    private static final int MAX_DEPTH = 500;

    private final Environment environment;
    private final Secrecy secrecy;
    private final Calls calls;
    private final long maxSteps;
    private long steps;
    private int depth;

    Evaluation(Environment environment) {
        this.environment = environment;
        this.maxSteps = environment.limits().maxSteps();
        this.secrecy = new Secrecy(environment.sensitiveStrings());
        this.calls = new Calls(this, new EnvironmentContext(this, environment));
    }

    Limits limits() {
        return environment.limits();
    }

    ProviderFunctions providerFunctions() {
        return environment.providerFunctions();
    }

    Secrecy secrecy() {
        return secrecy;
    }

    void spend(long work) {
        steps += work;
        if (steps > maxSteps) {
            limits().checkSteps(steps);
        }
    }

    void spendOnReading(Value value) {
        spend(Steps.reading(value));
    }

    /** Charges for a value that has just been built, and returns it if it is within the limits. */
    Value made(Value value) {
        limits().check(value);
        spend(Steps.making(value));
        return value;
    }

    Value evaluate(Expression expression, Scope scope) {
        long readsBefore = secrecy.reads();
        try {
            Value value = leafOrNested(expression, scope);
            secrecy.observe(value, readsBefore);
            return value;
        } catch (LimitException e) {
            throw new LimitException(e.diagnostics().getFirst().orAt(expression.range()));
        }
    }

    /** Most of the expressions in a loop are leaves, and they need neither the switch nor a count of the depth. */
    private Value leafOrNested(Expression expression, Scope scope) {
        spend(1);
        if (expression instanceof Expression.Literal literal) {
            return literal.value();
        }
        if (expression instanceof Expression.Variable variable) {
            return resolve(variable, scope);
        }
        return nested(() -> dispatch(expression, scope));
    }

    /** Evaluates something one level further in. */
    Value nested(Supplier<Value> inner) {
        if (depth >= MAX_DEPTH) {
            throw new LimitException(Diagnostic.error(
                    "Limit exceeded", "The limit on expressions within expressions is " + MAX_DEPTH + "."));
        }
        depth++;
        try {
            return inner.get();
        } finally {
            depth--;
        }
    }

    /** Evaluates an expression whose failure may turn out not to matter. */
    Attempt attempt(Expression expression, Scope scope) {
        try {
            return new Attempt(evaluate(expression, scope), List.of());
        } catch (LimitException e) {
            throw e;
        } catch (DiagnosticException e) {
            spend(Steps.FAILURE);
            return new Attempt(PartialFailure.remainsOf(expression, e), e.diagnostics());
        }
    }

    private Value dispatch(Expression expression, Scope scope) {
        return switch (expression) {
            case Expression.Literal literal -> literal.value();
            case Expression.Variable variable -> resolve(variable, scope);
            case Expression.Traversal traversal -> Traversals.evaluate(this, traversal, scope);
            case Expression.Call call -> calls.evaluate(call, scope);
            case Expression.TupleConstructor tuple -> Constructors.tuple(this, tuple, scope);
            case Expression.ObjectConstructor object -> Constructors.object(this, object, scope);
            case Expression.Parentheses parentheses -> evaluate(parentheses.inner(), scope);
            case Expression.Negate negate ->
                Operators.negate(
                        evaluate(negate.operand(), scope), negate.operand().range());
            case Expression.Not not ->
                Operators.not(evaluate(not.operand(), scope), not.operand().range());
            case Expression.Operation operation -> Operators.evaluate(this, operation, scope);
            case Expression.Conditional conditional -> Conditionals.evaluate(this, conditional, scope);
            case Expression.For loop -> new Loop(this, loop, scope).evaluate();
            case Expression.Template template -> Templates.evaluate(this, template, scope);
            case Expression.Interpolation interpolation -> evaluate(interpolation.inner(), scope);
            case Expression.TemplateFor directive -> Templates.join(this, directive, scope);
        };
    }

    private static Value resolve(Expression.Variable variable, Scope scope) {
        Optional<Value> value;
        try {
            value = scope.resolve(variable.name());
        } catch (LimitException e) {
            throw e;
        } catch (DiagnosticException e) {
            if (e.diagnostics().stream().allMatch(diagnostic -> diagnostic.range() != null)) {
                throw e;
            }
            throw new DiagnosticException(e.diagnostics().stream()
                    .map(diagnostic -> diagnostic.orAt(variable.range()))
                    .toList());
        }
        if (value.isPresent()) {
            return value.get();
        }
        throw DiagnosticException.error(
                "Unknown variable",
                "There is no variable named \"" + variable.name() + "\"."
                        + Suggestions.didYouMean(variable.name(), scope.names()),
                variable.range());
    }

    /** Converts a value that must not be null; {@code subject} starts the error's sentence. */
    static Value require(Value value, Type type, String summary, String subject, SourceRange range) {
        if (value.isNull()) {
            throw DiagnosticException.error(summary, subject + " must not be null.", range);
        }
        try {
            return Conversions.convert(value, type);
        } catch (ConversionException e) {
            throw DiagnosticException.error(summary, subject + " is unsuitable: " + e.getMessage() + ".", range);
        }
    }
}

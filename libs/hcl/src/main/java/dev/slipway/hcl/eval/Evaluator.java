package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Set;

/** Evaluates expressions. It holds nothing but its environment, so it is cheap to make and may be re-entered. */
public final class Evaluator {
    private final Environment environment;

    public Evaluator(Environment environment) {
        this.environment = environment;
    }

    /** Every function's name, without the {@code core::} prefix to which each also answers. */
    public static Set<String> functionNames() {
        return Calls.names();
    }

    /**
     * An error for each call of a function that does not exist, even in a branch that evaluation would not take. Inside
     * {@code try} or {@code can} such a call is a failure like any other, unless a provider might have the function.
     */
    public static List<Diagnostic> unknownFunctions(Expression expression) {
        List<Expression.Call> calls = References.callsIn(expression);
        return calls.stream()
                .filter(call -> !Calls.exists(call))
                .filter(call -> call.name().startsWith("provider::")
                        || calls.stream().noneMatch(outer -> Calls.guards(outer, call)))
                .map(Calls::unknownFunction)
                .toList();
    }

    public Environment environment() {
        return environment;
    }

    /** Throws a {@link DiagnosticException} that points at the part of the expression at fault. */
    public Value evaluate(Expression expression, Scope scope) {
        return new Evaluation(environment).evaluate(expression, scope);
    }
}

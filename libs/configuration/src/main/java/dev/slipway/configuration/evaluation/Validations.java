package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashSet;
import java.util.Set;

/** Runs the {@code validation} blocks of variables. A condition that is unknown passes. */
final class Validations {
    private final Configuration configuration;
    private final Evaluation evaluation;
    private final Problems problems;

    Validations(Configuration configuration, Evaluation evaluation, Problems problems) {
        this.configuration = configuration;
        this.evaluation = evaluation;
        this.problems = problems;
    }

    Set<Variable> failing() {
        evaluateLocals();
        Set<Variable> failing = new HashSet<>();
        for (Variable variable : configuration.variables().values()) {
            for (Variable.Validation validation : variable.validations()) {
                if (!problems.attempt(() -> passes(variable, validation)).orElse(false)) {
                    failing.add(variable);
                }
            }
        }
        return failing;
    }

    private void evaluateLocals() {
        Set<Address> needed = configuration
                .graph()
                .closure(configuration.variables().values().stream()
                        .flatMap(variable -> variable.validations().stream())
                        .flatMap(validation -> validation.dependencies().stream())
                        .toList());
        for (Node node : configuration.graph().order()) {
            if (node instanceof Local local && needed.contains(local.address())) {
                problems.attempt(() -> evaluation.evaluate(local));
            }
        }
    }

    private boolean passes(Variable variable, Variable.Validation validation) {
        SourceRange range = validation.condition().range();
        if (configuration.graph().closure(validation.dependencies()).stream()
                .anyMatch(ResourceAddress.class::isInstance)) {
            throw new DiagnosticException(Unsupported.feature("A validation that depends on a resource", range));
        }
        Value condition = evaluate(variable, validation, validation.condition(), Type.BOOL);
        if (!condition.isKnown() || condition.asBoolean()) {
            return true;
        }
        Value message = evaluate(variable, validation, validation.errorMessage(), Type.STRING);
        String detail = message.isKnown() && !message.isSensitive()
                ? message.asString().strip()
                : "Its error message is not shown, because that refers to sensitive or unknown values.";
        problems.error("Invalid value for variable \"" + variable.name() + "\"", detail, range);
        return false;
    }

    private Value evaluate(Variable variable, Variable.Validation validation, Argument argument, Type type) {
        Value value =
                argument.convert(evaluation.evaluate(argument, variable.toString(), validation.dependencies()), type);
        if (value.isNull()) {
            throw DiagnosticException.error(
                    "Invalid validation", "\"" + argument.name() + "\" must not be null.", argument.range());
        }
        return value;
    }
}

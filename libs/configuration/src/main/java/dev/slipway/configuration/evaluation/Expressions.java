package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.files.WorkspaceFiles;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Evaluates expressions with the files, the clock and the entropy of one phase of a run. */
final class Expressions {
    private final Phase phase;
    private final Environment environment;

    Expressions(Workspace workspace, Phase phase, Limits limits) {
        this.phase = phase;
        Environment pure = Environment.pure();
        Environment planning = pure.withFiles(new WorkspaceFiles(workspace))
                .withPlanTime(phase.planTime())
                .withLimits(new dev.slipway.hcl.value.Limits(
                        limits.elements(),
                        pure.limits().maxStringLength(),
                        limits.nestingDepth(),
                        pure.limits().maxSteps()));
        this.environment = phase instanceof Phase.Applying applying ? planning.withTime(applying.time()) : planning;
    }

    /**
     * @param owner the address that the value is for, so that each instance draws a {@code uuid()} of its own
     * @param secrets told each sensitive text that is computed on the way
     */
    Value evaluate(Expression expression, Map<String, Value> roots, String owner, Consumer<String> secrets) {
        return evaluate(expression, roots, secrets, entropy(owner, expression));
    }

    /**
     * The value for all instances at once. Gives nothing if it is random, or if it has a mistake, which may be in a
     * branch that no instance takes.
     */
    Optional<Value> evaluateShared(Expression expression, Map<String, Value> roots, Consumer<String> secrets) {
        Optional<SeededEntropy> entropy = entropy("", expression);
        try {
            Value value = evaluate(expression, roots, secrets, entropy);
            return entropy.filter(SeededEntropy::wasUsed).isPresent() ? Optional.empty() : Optional.of(value);
        } catch (DiagnosticException e) {
            return Optional.empty();
        }
    }

    /** The argument's final value, which in the applying phase must be known. */
    Value settle(Argument argument, Value value, Type type) {
        Value converted = argument.convert(value, type);
        if (phase instanceof Phase.Applying && !converted.isWhollyKnown()) {
            throw DiagnosticException.error(
                    "Value not known",
                    "\"" + argument.name() + "\" depends on something that has not been applied.",
                    argument.range());
        }
        return converted;
    }

    private Value evaluate(
            Expression expression,
            Map<String, Value> roots,
            Consumer<String> secrets,
            Optional<SeededEntropy> entropy) {
        Environment listening = environment.withSensitiveStrings(secrets);
        return new Evaluator(entropy.map(listening::withEntropy).orElse(listening))
                .evaluate(expression, Scope.of(roots));
    }

    private Optional<SeededEntropy> entropy(String owner, Expression expression) {
        return phase instanceof Phase.Applying applying
                ? Optional.of(new SeededEntropy(applying.seed(), owner, expression.range()))
                : Optional.empty();
    }
}

package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.eval.Environment;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.eval.FileSource;
import dev.slipway.hcl.eval.ProviderFunctions;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Evaluates expressions with the files, the clock and the entropy of one phase of a run. */
final class Expressions {
    private final Phase phase;
    private final boolean allKnown;
    private final Environment environment;
    private final Consumer<Diagnostic> warnings;

    /** @param allKnown whether a final value must be known, as in an apply */
    Expressions(
            FileSource files,
            ProviderFunctions functions,
            Phase phase,
            boolean allKnown,
            Limits limits,
            Consumer<Diagnostic> warnings) {
        this.allKnown = allKnown;
        this.phase = phase;
        this.warnings = warnings;
        Environment pure = Environment.pure();
        Environment planning = pure.withFiles(files)
                .withProviderFunctions(functions)
                .withPlanTime(phase.planTime())
                .withLimits(new dev.slipway.hcl.value.Limits(
                        limits.elements(),
                        pure.limits().maxStringLength(),
                        limits.nestingDepth(),
                        pure.limits().maxSteps()));
        this.environment = phase instanceof Phase.Applying applying ? planning.withTime(applying.time()) : planning;
    }

    private Expressions(Expressions original, FileSource files) {
        this.phase = original.phase;
        this.allKnown = original.allKnown;
        this.warnings = original.warnings;
        this.environment = original.environment.withFiles(files);
    }

    Expressions withFiles(FileSource files) {
        return new Expressions(this, files);
    }

    FileSource files() {
        return environment.files();
    }

    Consumer<Diagnostic> warnings() {
        return warnings;
    }

    Value evaluate(Expression expression, Scope scope, Subject subject) {
        return evaluate(expression, scope, subject.secrets(), entropy(subject.name(), expression));
    }

    /**
     * The value for all instances at once. Gives nothing if it is random, or if it has a mistake, which may be in a
     * branch that no instance takes.
     */
    Optional<Value> evaluateShared(Expression expression, Scope scope, Consumer<String> secrets) {
        Optional<SeededEntropy> entropy = entropy(() -> "", expression);
        try {
            Value value = evaluate(expression, scope, secrets, entropy);
            return entropy.filter(SeededEntropy::wasUsed).isPresent() ? Optional.empty() : Optional.of(value);
        } catch (DiagnosticException e) {
            return Optional.empty();
        }
    }

    Value convert(Argument argument, Value value, Type type) {
        return argument.convert(value, type, warnings);
    }

    /** The argument's final value, which in the applying phase must be known. */
    Value settle(Argument argument, Value value, Type type) {
        Value converted = convert(argument, value, type);
        if (allKnown && !converted.isWhollyKnown()) {
            throw DiagnosticException.error(
                    "Value not known",
                    "\"" + argument.name() + "\" depends on something that has not been applied.",
                    argument.range());
        }
        return converted;
    }

    private Value evaluate(
            Expression expression, Scope scope, Consumer<String> secrets, Optional<SeededEntropy> entropy) {
        Environment listening = environment.withSensitiveStrings(secrets);
        return new Evaluator(entropy.map(listening::withEntropy).orElse(listening)).evaluate(expression, scope);
    }

    private Optional<SeededEntropy> entropy(Supplier<String> owner, Expression expression) {
        return phase instanceof Phase.Applying applying
                ? Optional.of(new SeededEntropy(applying.seed(), owner, expression.range()))
                : Optional.empty();
    }
}

package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Check;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.PluginBlock;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Validation;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.ArgumentRules;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Evaluates local values, outputs, validations and checks, in every instance of their module. */
final class ValueEvaluation {
    private final Progress progress;
    private final Map<String, Value> outputs = new TreeMap<>();

    private final Map<ProviderBlock.Key, Value> providers = new HashMap<>();

    ValueEvaluation(Progress progress) {
        this.progress = progress;
    }

    Map<String, Value> outputs() {
        return Collections.unmodifiableMap(outputs);
    }

    void local(Local local) {
        inEach(local, (scope, context) -> scope.publish(local.address(), context.evaluate(local.value())));
        progress.compareInstances(local.address());
    }

    /** A value that fails becomes unknown, so that a rehearsal does not go on to report what it breaks. */
    void validation(Validation validation) {
        VariableAddress variable = validation.variable();
        try {
            inEach(validation, (scope, context) -> {
                Value value = scope.value(variable);
                scope.publish(variable, Value.unknown(value.type()).markSensitiveIf(value.isSensitive()));
                throwIfAny(Conditions.failures(
                        validation.conditions(), Variables.summaryFor(variable.name()), context, context.whole()));
                scope.publish(variable, value);
            });
        } finally {
            progress.compareInstances(variable);
        }
    }

    void check(Check check) {
        inEach(
                check,
                (scope, context) -> Conditions.failures(
                                check.assertions(),
                                "Check \"" + check.address().name() + "\" failed",
                                context,
                                context.whole())
                        .stream()
                        .filter(failure -> !progress.rehearsal)
                        .map(failure -> Diagnostic.warning(failure.summary(), failure.detail(), failure.range()))
                        .forEach(warning ->
                                progress.warnings.add(Progress.attribute(warning, scope.address.toString()))));
    }

    Optional<Value> providerArguments(ProviderBlock.Key block) {
        return Optional.ofNullable(providers.get(block));
    }

    void provider(ProviderBlock block) {
        inEach(block, (scope, context) -> {
            if (scope.isRepeated()
                    && !(block.content().arguments().isEmpty()
                            && block.content().blocks().isEmpty())) {
                throw DiagnosticException.error(
                        "Provider in a repeated module",
                        "A module with count or for_each cannot configure a provider. Configure it in the root module, and pass it in with providers.",
                        block.range());
            }
            Problems problems = new Problems();
            ContentEvaluation content = new ContentEvaluation(context, problems, progress.configuration.limits());
            Value arguments = content.value(block.content(), block.schema(), context.whole(), block.range());
            content.report(ArgumentRules.check(block.schema(), arguments), block.content(), block.range());
            problems.throwIfErrors();
            providers.put(block.key(), arguments);
        });
    }

    void pluginBlock(PluginBlock block) {
        inEach(block, (scope, context) -> {
            Problems problems = new Problems();
            new ContentEvaluation(context, problems, progress.configuration.limits())
                    .check(block.content(), context.whole().element(0, Expansion.ANY_INSTANCE));
            problems.throwIfErrors();
        });
    }

    void output(Output output) {
        inEach(output, (scope, context) -> {
            List<Diagnostic> failures =
                    Conditions.failures(output.preconditions(), "Output precondition failed", context, context.whole());
            if (!failures.isEmpty() && progress.rehearsal) {
                return;
            }
            throwIfAny(failures);
            Value value =
                    context.expressions().convert(output.value(), context.evaluate(output.value()), output.type());
            if (scope.address.isRoot()) {
                publishRoot(output, value);
            } else {
                scope.publish(output.address(), value.markSensitiveIf(output.sensitive()));
            }
        });
    }

    /**
     * A plan lets an undeclared secret pass while the value is unknown, since an unknown is marked as a whole even if
     * the output takes only an open part of it. The rehearsal and the apply see the parts, and refuse.
     */
    private void publishRoot(Output output, Value value) {
        boolean pending = !value.isWhollyKnown() && !progress.rehearsal;
        if (value.containsSensitive() && !output.sensitive() && !pending) {
            throw DiagnosticException.error(
                    "Output refers to sensitive values",
                    "Add sensitive = true to the output \"" + output.name() + "\" to confirm that it holds a secret.",
                    output.range());
        }
        if (!pending || progress.phase instanceof Phase.Planning) {
            outputs.put(output.name(), value.markSensitiveIf(output.sensitive()));
        }
    }

    private void inEach(Node node, BiConsumer<ModuleScope, Context> work) {
        Function<ModuleScope, Context> contexts = progress.contexts(node);
        progress.inEach(node.address().module(), scope -> work.accept(scope, contexts.apply(scope)));
    }

    private static void throwIfAny(List<Diagnostic> failures) {
        if (!failures.isEmpty()) {
            throw new DiagnosticException(failures);
        }
    }
}

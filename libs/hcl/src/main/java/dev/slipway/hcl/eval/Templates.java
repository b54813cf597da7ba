package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.Refinement;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;

/** Evaluates templates. */
final class Templates {
    private final Limits limits;
    private final StringBuilder text = new StringBuilder();
    private boolean known = true;
    private boolean sensitive;

    private Templates(Limits limits) {
        this.limits = limits;
    }

    static Value evaluate(Evaluation evaluation, Expression.Template template, Scope scope) {
        Templates result = new Templates(evaluation.limits());
        for (Expression part : template.parts()) {
            Value value = evaluation.evaluate(part, scope);
            evaluation.spendOnReading(value);
            result.append(value, part.range());
        }
        return evaluation.made(result.value());
    }

    static Value join(Evaluation evaluation, Expression.TemplateFor directive, Scope scope) {
        Value strings = evaluation.evaluate(directive.loop(), scope);
        Templates result = new Templates(evaluation.limits());
        if (strings.isKnown()) {
            strings.elements().forEach(element -> result.append(element, directive.range()));
        } else {
            result.append(strings, directive.range());
        }
        return evaluation.made(result.value()).markSensitiveIf(strings.isSensitive());
    }

    private void append(Value part, SourceRange range) {
        sensitive |= part.isSensitive();
        if (!part.isKnown()) {
            known = false;
            return;
        }
        String string = Evaluation.require(
                        part, Type.STRING, "Invalid template interpolation value", "A value put into a string", range)
                .asString();
        if (known) {
            limits.checkStringLength((long) text.length() + string.length());
            text.append(string);
        }
    }

    private Value value() {
        return (known ? Value.of(text.toString()) : Value.unknown(Type.STRING, Refinement.startingWith(text)))
                .markSensitiveIf(sensitive);
    }
}

package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One evaluation of a {@code for} expression. */
final class Loop {
    private final Evaluation evaluation;
    private final Expression.For loop;
    private final Scope scope;
    private final Parts parts;
    private final List<Value> elements = new ArrayList<>();
    private final Map<String, List<Value>> groups = new LinkedHashMap<>();
    private boolean known = true;
    private boolean sensitive;

    Loop(Evaluation evaluation, Expression.For loop, Scope scope) {
        this.evaluation = evaluation;
        this.loop = loop;
        this.scope = scope;
        this.parts = new Parts(evaluation);
    }

    Value evaluate() {
        Secrecy secrecy = evaluation.secrecy();
        long readsBefore = secrecy.reads();
        Value collection = evaluation.evaluate(loop.collection(), scope);
        if (collection.isNull() || Types.isPrimitive(collection.type())) {
            throw DiagnosticException.error(
                    "Iteration over non-iterable value",
                    "A \"for\" needs a list, set, tuple, map or object, but this is "
                            + (collection.isNull()
                                    ? "null"
                                    : "a " + collection.type().friendlyName()) + ".",
                    loop.collection().range());
        }
        sensitive = collection.isSensitive();
        if (!collection.isKnown()) {
            known = false;
        } else if (sensitive || secrecy.reads() != readsBefore) {
            secrecy.conceal(() -> iterate(collection, true));
        } else {
            iterate(collection, false);
        }
        return parts.finish(loop, known ? result() : Value.unknown()).markSensitiveIf(sensitive);
    }

    private void iterate(Value collection, boolean secret) {
        if (collection instanceof MappingValue) {
            collection.attributes().forEach((key, value) -> visit(Value.of(key), value, secret));
            return;
        }
        List<Value> values = collection.elements();
        for (int i = 0; i < values.size(); i++) {
            // A position that nothing names is not worth making.
            visit(
                    collection instanceof SetValue || loop.keyName() == null ? values.get(i) : Value.of(i),
                    values.get(i),
                    secret);
        }
    }

    private void visit(Value key, Value value, boolean secret) {
        evaluation.spend(Steps.ROUND);
        Scope inner = bind(
                loop.keyName() == null ? scope : bind(scope, loop.keyName(), key, secret),
                loop.valueName(),
                value,
                secret);
        Expression condition = loop.condition();
        if (condition != null) {
            Value wanted = control(condition, inner, Type.BOOL, "Invalid 'for' condition", "The condition");
            if (!wanted.isKnown() || !wanted.asBoolean()) {
                return;
            }
        }
        Expression keyExpression = loop.key();
        if (keyExpression == null) {
            elements.add(parts.add(loop.value(), inner));
        } else {
            addEntry(keyExpression, inner);
        }
    }

    private Scope bind(Scope outer, String name, Value value, boolean secret) {
        Scope bound = outer.with(name, value);
        return secret ? evaluation.secrecy().watch(bound, name) : bound;
    }

    private void addEntry(Expression keyExpression, Scope inner) {
        Value key = control(keyExpression, inner, Type.STRING, "Invalid object key", "The key");
        if (!key.isKnown()) {
            return;
        }
        evaluation.spend(Steps.ENTRY + Steps.CONTAINER);
        List<Value> group = groups.computeIfAbsent(parts.count(key).asString(), name -> new ArrayList<>(1));
        if (!loop.grouped() && !group.isEmpty()) {
            evaluation.spend(Steps.FAILURE);
            parts.report(List.of(Diagnostic.error(
                    "Duplicate object key",
                    "Two items produced the key " + (evaluation.secrecy().mayShow(key) ? key : ValueFormatter.SENSITIVE)
                            + ". To group the values of equal keys, put \"...\" after the value.",
                    keyExpression.range())));
            return;
        }
        group.add(parts.add(loop.value(), inner));
    }

    /** Evaluates something that shapes the whole result, which therefore takes on its unknownness and its mark. */
    private Value control(Expression expression, Scope inner, Type type, String summary, String subject) {
        Value value =
                Evaluation.require(evaluation.evaluate(expression, inner), type, summary, subject, expression.range());
        known &= value.isKnown();
        sensitive |= value.isSensitive();
        return value;
    }

    private Value result() {
        if (loop.key() == null) {
            return Value.tuple(elements);
        }
        Map<String, Value> attributes = new LinkedHashMap<>();
        groups.forEach((key, group) -> attributes.put(key, loop.grouped() ? Value.tuple(group) : group.getFirst()));
        return Value.object(attributes);
    }
}

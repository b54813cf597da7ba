package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Evaluates tuples and objects that are written out. */
final class Constructors {
    private Constructors() {}

    static Value tuple(Evaluation evaluation, Expression.TupleConstructor tuple, Scope scope) {
        Parts parts = new Parts(evaluation);
        List<Value> elements = new ArrayList<>(tuple.elements().size());
        for (Expression element : tuple.elements()) {
            elements.add(parts.add(element, scope));
        }
        return parts.finish(tuple, Value.tuple(elements));
    }

    static Value object(Evaluation evaluation, Expression.ObjectConstructor object, Scope scope) {
        Parts parts = new Parts(evaluation);
        Map<String, Value> attributes = new LinkedHashMap<>();
        boolean known = true;
        boolean sensitive = false;
        for (Expression.Item item : object.items()) {
            Value key = key(evaluation, item.key(), scope);
            Value value = parts.add(item.value(), scope);
            sensitive |= key.isSensitive();
            known &= key.isKnown();
            if (known) {
                attributes.put(key.asString(), value);
            }
        }
        return parts.finish(object, known ? Value.object(attributes) : Value.unknown())
                .markSensitiveIf(sensitive);
    }

    private static Value key(Evaluation evaluation, Expression key, Scope scope) {
        if (key instanceof Expression.Traversal && References.asReference(key).isPresent()) {
            throw DiagnosticException.error(
                    "Ambiguous attribute key",
                    "Put this key in parentheses if it is a reference, or in quotes if it is a name with dots in it.",
                    key.range());
        }
        return Evaluation.require(
                evaluation.evaluate(key, scope), Type.STRING, "Invalid object key", "The key", key.range());
    }
}

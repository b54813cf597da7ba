package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.BoolValue;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What Terraform 0.11 made of a value that does not fit its argument today. */
public final class LegacyValues {
    static final String BRACKETS_ADVICE =
            "Write the list without brackets around it, or join several with concat([\"a\"], var.list).";

    /** A value in the type that was asked for, and the warning that goes with it. */
    public record Fitted(Value value, Diagnostic warning) {}

    private LegacyValues() {}

    /** For use once the modern conversion has failed. Empty if 0.11 would not have taken the value either. */
    public static Optional<Fitted> fit(String argument, Expression expression, Value value, Type type) {
        if (argument.equals("count") && type.equals(Type.NUMBER)) {
            return count(expression, value);
        }
        if ((type instanceof Type.ListType || type instanceof Type.SetType) && isInterpolated(expression)) {
            return flattened(value, type)
                    .map(flat -> new Fitted(flat, OlderForm.LIST_IN_BRACKETS.at(expression.range(), BRACKETS_ADVICE)));
        }
        return Optional.empty();
    }

    private static Optional<Fitted> count(Expression expression, Value value) {
        boolean truth = value.type().equals(Type.BOOL)
                || (value instanceof StringValue text
                        && List.of("true", "false").contains(text.value()));
        if (!truth || value.isNull() || !(expression instanceof Expression.Literal || isInterpolated(expression))) {
            return Optional.empty();
        }
        Value number = Conversions.convert(value, Type.BOOL) instanceof BoolValue known
                ? Value.of(known.value() ? 1 : 0)
                : Value.unknown(Type.NUMBER);
        return Optional.of(new Fitted(
                number.markSensitiveIf(value.isSensitive()),
                OlderForm.BOOL_AS_NUMBER.at(expression.range(), "Write count = condition ? 1 : 0.")));
    }

    /** In 0.11 a reference stood only inside a string. Without one, a value that does not fit is a modern mistake. */
    private static boolean isInterpolated(Expression expression) {
        return expression instanceof Expression.Interpolation
                || (expression instanceof Expression.TupleConstructor tuple
                        && tuple.elements().stream().anyMatch(LegacyValues::isInterpolated));
    }

    /** Brackets may have been added at each module on the value's way, so it sheds levels until it fits. */
    private static Optional<Value> flattened(Value value, Type type) {
        Value flat = value;
        while (flat instanceof SequenceValue && flat.elements().stream().anyMatch(LegacyValues::isList)) {
            flat = spread(flat);
            try {
                return Optional.of(Conversions.convert(flat, type));
            } catch (ConversionException stillNested) {
                // The next round takes off another level, if there is one.
            }
        }
        return Optional.empty();
    }

    private static Value spread(Value list) {
        List<Value> elements = new ArrayList<>();
        for (Value element : list.elements()) {
            if (!isList(element)) {
                elements.add(element);
            } else if (element.isKnown()) {
                element.elements().forEach(inner -> elements.add(inner.markSensitiveIf(element.isSensitive())));
            } else {
                return Value.unknown().markSensitiveIf(list.containsSensitive());
            }
        }
        return Value.tuple(elements).markSensitiveIf(list.isSensitive());
    }

    private static boolean isList(Value value) {
        Type type = value.type();
        return !value.isNull()
                && (type instanceof Type.ListType || type instanceof Type.SetType || type instanceof Type.TupleType);
    }
}

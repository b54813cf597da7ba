package dev.slipway.hcl.function;

import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.function.UnaryOperator;

/** Functions that convert values, and that add or remove the sensitive mark. */
final class TypeFunctions {
    private static final Parameter ANYTHING = Parameter.ANY.orNull().orUnknown();

    private TypeFunctions() {}

    static Builtin define(String name) {
        return switch (name) {
            case "tobool" -> conversion(Type.BOOL);
            case "tonumber" -> conversion(Type.NUMBER);
            case "tostring" -> conversion(Type.STRING);
            case "tolist" -> conversion(Type.list(Type.DYNAMIC));
            case "toset" -> conversion(Type.set(Type.DYNAMIC));
            case "tomap" -> conversion(Type.map(Type.DYNAMIC));
            case "sensitive" -> marking(Value::markSensitive);
            case "nonsensitive" -> marking(Value::unmark);
            case "issensitive" ->
                marking(value -> value.isKnown() || value.isSensitive()
                        ? Value.of(value.isSensitive())
                        : Value.unknownNotNull(Type.BOOL));
            // No value is ever ephemeral, so there is nothing to replace.
            case "ephemeralasnull" -> marking(value -> value);
            default -> throw Functions.notInFamily(name);
        };
    }

    private static Builtin marking(UnaryOperator<Value> change) {
        return Builtin.of(Type.DYNAMIC, arguments -> change.apply(arguments.get(0)), ANYTHING)
                .selecting();
    }

    private static Builtin conversion(Type type) {
        return Builtin.of(
                        type,
                        arguments -> {
                            try {
                                return Conversions.convert(arguments.get(0), type);
                            } catch (ConversionException e) {
                                String subject = arguments.get(0) instanceof StringValue string
                                        ? arguments.quote(string.value())
                                        : "it";
                                throw new FunctionException(
                                        0,
                                        "cannot convert " + subject + " to " + type.friendlyName() + ": " + e.reason());
                            }
                        },
                        ANYTHING)
                .trackingMarks();
    }
}

package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.function.BiConsumer;

/** The {@code for_each} of a dynamic or an import block, which may be any collection. */
final class Elements {
    private Elements() {}

    /** The value, or a {@link DiagnosticException} if it cannot be iterated over. */
    static Value collection(Value value, SourceRange range) {
        if (value.isNull() || Types.isPrimitive(value.type())) {
            throw DiagnosticException.error(
                    "Invalid for_each",
                    "for_each must be a list, a set or a map, but it is "
                            + (value.isNull() ? "null." : "a " + value.type().friendlyName() + "."),
                    range);
        }
        return value;
    }

    static int count(Value collection) {
        return switch (collection) {
            case MappingValue mapping -> mapping.attributes().size();
            case SequenceValue sequence -> sequence.elements().size();
            default -> 0;
        };
    }

    /** Gives each key and value of a known collection. The key of a set's element is the element. */
    static void forEach(Value collection, BiConsumer<Value, Value> action) {
        if (collection instanceof MappingValue) {
            collection.attributes().forEach((key, value) -> action.accept(Value.of(key), value));
            return;
        }
        List<Value> elements = collection.elements();
        for (int index = 0; index < elements.size(); index++) {
            action.accept(collection instanceof SetValue ? elements.get(index) : Value.of(index), elements.get(index));
        }
    }
}

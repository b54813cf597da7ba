package dev.slipway.executor.provider;

import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Compares a final plan with the approved one, in which an unknown value stands for any. */
public final class Contradictions {
    private Contradictions() {}

    /** The names of the attributes that do not agree. */
    public static List<String> between(Value approved, Value planned) {
        return approved.attributes().entrySet().stream()
                .filter(attribute ->
                        !allows(attribute.getValue(), planned.attributes().get(attribute.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static boolean allows(Value approved, @Nullable Value actual) {
        if (actual == null) {
            return false;
        }
        if (!approved.isKnown()) {
            return true;
        }
        if (approved.isNull() || actual.isNull()) {
            return approved.isNull() && actual.isNull();
        }
        if (approved instanceof SetValue && !approved.isWhollyKnown()) {
            // Its unknown elements may sort anywhere, or turn out to be the same.
            return actual instanceof SetValue
                    && actual.elements().size() <= approved.elements().size()
                    && approved.elements().stream()
                            .filter(Value::isWhollyKnown)
                            .allMatch(Set.copyOf(actual.elements())::contains);
        }
        if (approved instanceof SequenceValue && actual instanceof SequenceValue) {
            return approved.elements().size() == actual.elements().size()
                    && IntStream.range(0, approved.elements().size())
                            .allMatch(i -> allows(
                                    approved.elements().get(i),
                                    actual.elements().get(i)));
        }
        if (approved instanceof MappingValue && actual instanceof MappingValue) {
            return approved.attributes().size() == actual.attributes().size()
                    && between(approved, actual).isEmpty();
        }
        return approved.equals(actual);
    }
}

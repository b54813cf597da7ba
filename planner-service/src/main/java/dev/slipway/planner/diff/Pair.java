package dev.slipway.planner.diff;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value before and after. A side is absent where there is no such element, which is not the same as a null one. */
record Pair(@Nullable Value before, @Nullable Value after) {
    ChangeAction action() {
        if (before == null) {
            return ChangeAction.CREATE;
        }
        if (after == null) {
            return ChangeAction.DELETE;
        }
        return after.isWhollyKnown() && before.equals(after) && sameMarks(before, after)
                ? ChangeAction.NONE
                : ChangeAction.UPDATE;
    }

    /** Where only one side holds a secret, the other may hold the same text, so neither is shown. */
    boolean secret() {
        boolean oneSided = before != null
                && after != null
                && after.isKnown()
                && !before.isNull()
                && !after.isNull()
                && before.containsSensitive() != after.containsSensitive();
        return oneSided || any(Value::isSensitive);
    }

    Value latest() {
        return requireNonNull(after == null ? before : after);
    }

    boolean all(Predicate<Value> test) {
        return (before == null || test.test(before)) && (after == null || test.test(after));
    }

    boolean any(Predicate<Value> test) {
        return !all(test.negate());
    }

    Stream<Value> sides() {
        return Stream.of(before, after).filter(Objects::nonNull);
    }

    Pair map(Function<Value, @Nullable Value> part) {
        return new Pair(before == null ? null : part.apply(before), after == null ? null : part.apply(after));
    }

    List<Value> elementsBefore() {
        return before == null ? List.of() : before.elements();
    }

    List<Value> elementsAfter() {
        return after == null ? List.of() : after.elements();
    }

    private static boolean sameMarks(Value before, Value after) {
        return before.isSensitive() == after.isSensitive() && before.containsSensitive() == after.containsSensitive();
    }
}

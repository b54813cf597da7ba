package dev.slipway.planner.diff;

import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the structure in strings. Where that would hide the change, as with one of white space alone, it finds none. */
final class Strings {
    private Strings() {}

    /** The documents, if each side is a JSON object or array. */
    static Optional<Pair> asJson(Pair strings) {
        Pair documents = strings.map(Strings::document);
        return documents.sides().count() == strings.sides().count() ? telling(documents, strings) : Optional.empty();
    }

    /** The sides as tuples of lines, if one has several. Control characters stay escaped, inside quotes. */
    static Optional<Pair> asLines(Pair strings) {
        boolean suitable = strings.all(side -> side instanceof StringValue)
                && strings.any(side -> side.asString().indexOf('\n') >= 0)
                && strings.all(side -> side.asString().chars().noneMatch(Strings::isControl));
        return suitable ? telling(strings.map(Strings::lines), strings) : Optional.empty();
    }

    private static Optional<Pair> telling(Pair parts, Pair strings) {
        return Optional.of(parts).filter(found -> found.action() == strings.action());
    }

    private static boolean isControl(int character) {
        return Character.isISOControl(character) && character != '\n' && character != '\t';
    }

    private static Value lines(Value text) {
        return Value.tuple(Arrays.stream(text.asString().stripTrailing().split("\n", -1))
                .map(Value::of)
                .toList());
    }

    private static @Nullable Value document(Value value) {
        if (!(value instanceof StringValue string)
                || !(string.value().startsWith("{") || string.value().startsWith("["))) {
            return null;
        }
        try {
            Value document = ValueJson.decode(string.value(), Limits.DEFAULT);
            return document.nestedSize() == 0 ? null : document;
        } catch (IllegalArgumentException | LimitException justText) {
            return null;
        }
    }
}

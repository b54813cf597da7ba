package dev.slipway.configuration.schema;

import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a built-in type knows of an attribute or a type of block, beyond its shape.
 *
 * @param fallback its value when the configuration gives none
 * @param replaces a change to it takes a new object
 * @param fault what is wrong with a known value, as in "must be positive"
 * @param same whether a stored value and a configured one, both known, are two spellings of one thing
 */
public record Traits(
        String description,
        @Nullable Value fallback,
        boolean replaces,
        Function<Value, Optional<String>> fault,
        BiPredicate<Value, Value> same) {
    static final Traits NONE = new Traits("", null, false, value -> Optional.empty(), (stored, configured) -> false);

    Traits withDescription(String text) {
        return new Traits(text, fallback, replaces, fault, same);
    }

    Traits withFallback(Value value) {
        return new Traits(description, value, replaces, fault, same);
    }

    Traits replacing() {
        return new Traits(description, fallback, true, fault, same);
    }

    Traits withFault(Function<Value, Optional<String>> other) {
        return new Traits(
                description, fallback, replaces, value -> fault.apply(value).or(() -> other.apply(value)), same);
    }

    Traits withSame(BiPredicate<Value, Value> test) {
        return new Traits(description, fallback, replaces, fault, test);
    }
}

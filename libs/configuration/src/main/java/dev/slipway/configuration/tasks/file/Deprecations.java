package dev.slipway.configuration.tasks.file;

import java.util.Optional;
import java.util.function.Function;

/** Reports the older spellings: {@code start} accepts them, and {@code task create} does not. */
enum Deprecations {
    ACCEPTED,
    REFUSED;

    /** Does nothing if the block lacks the option. */
    void report(Section block, String key, String instead) {
        block.conceal(key);
        if (!block.has(key)) {
            return;
        }
        if (this == ACCEPTED) {
            block.warn(key, "Deprecated option", "\"" + key + "\" is deprecated. " + instead);
        } else {
            block.error(key, "Deprecated option", "A task file cannot use \"" + key + "\". " + instead);
        }
    }

    /** The value of an option that has an older name too. The newer one wins. */
    <T> Optional<T> either(Section block, String key, String older, Function<String, Optional<T>> reader) {
        Optional<T> value = reader.apply(key);
        Optional<T> olderValue = reader.apply(older);
        report(
                block,
                older,
                value.isPresent() ? "It is not used, since " + key + " is set." : "Rename it to " + key + ".");
        return value.or(() -> olderValue);
    }
}

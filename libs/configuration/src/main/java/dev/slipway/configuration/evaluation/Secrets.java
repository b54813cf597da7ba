package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The texts to mask for one instance.
 *
 * @param shared one object for all the instances of a resource, so that asking for each of them copies nothing
 */
public record Secrets(Set<String> shared, Set<String> own) {
    /** Every string and number in the sensitive parts of a value. */
    public static Set<String> in(Value value) {
        Set<String> texts = new TreeSet<>();
        SecretLedger.collect(value, texts);
        return texts;
    }

    public List<String> all() {
        return Stream.concat(shared.stream(), own.stream()).distinct().sorted().toList();
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}

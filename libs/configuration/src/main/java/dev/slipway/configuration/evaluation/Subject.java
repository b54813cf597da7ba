package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What an expression is evaluated for: an instance, a block that a dynamic block makes, or a node as a whole.
 *
 * @param name sets apart the {@code uuid()} of each subject
 * @param symbols the roots that are its own, such as {@code count} and {@code self}
 * @param repeated whether others evaluate the same expressions in the same instance of the module
 * @param secrets told each sensitive text that is computed on the way
 */
record Subject(Supplier<String> name, Map<String, Value> symbols, boolean repeated, Consumer<String> secrets) {
    Subject with(String root, Value value) {
        return new Subject(name, adding(Map.of(root, value)), repeated, secrets);
    }

    /** One of the many that a {@code for_each} makes. */
    Subject element(int position, Map<String, Value> roots) {
        return new Subject(() -> name.get() + "#" + position, adding(roots), true, secrets);
    }

    private Map<String, Value> adding(Map<String, Value> roots) {
        Map<String, Value> all = new HashMap<>(symbols);
        all.putAll(roots);
        return all;
    }

    @Override
    public String toString() {
        return name.get();
    }
}

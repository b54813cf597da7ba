package dev.slipway.hcl.eval;

import dev.slipway.hcl.value.Value;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The names that an expression can use. A name is resolved only when evaluation reaches it, and perhaps many times. */
@FunctionalInterface
public interface Scope {
    /**
     * The value of a root name such as {@code var}, or empty if there is none. It may throw a {@code
     * DiagnosticException}; a diagnostic with no range is placed at the reference.
     */
    Optional<Value> resolve(String name);

    /** The names to choose a suggestion from when one is absent. */
    default Collection<String> names() {
        return List.of();
    }

    static Scope empty() {
        return of(Map.of());
    }

    static Scope of(Map<String, Value> values) {
        return new Scope() {
            @Override
            public Optional<Value> resolve(String name) {
                return Optional.ofNullable(values.get(name));
            }

            @Override
            public Collection<String> names() {
                return values.keySet();
            }
        };
    }

    /** This scope with one more name, which hides any other of that name. */
    default Scope with(String addedName, Value value) {
        Scope outer = this;
        return new Scope() {
            @Override
            public Optional<Value> resolve(String name) {
                return name.equals(addedName) ? Optional.of(value) : outer.resolve(name);
            }

            @Override
            public Collection<String> names() {
                return Stream.concat(outer.names().stream(), Stream.of(addedName))
                        .toList();
            }
        };
    }
}

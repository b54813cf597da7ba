package dev.slipway.hcl.eval;

import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import java.util.Collection;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Keeps track of secrets during one evaluation.
 *
 * <p>In Terraform, a {@code for} over a sensitive collection sees unmarked elements, and only its result is marked.
 * Those elements are secrets all the same. So reads of them are counted: whatever was computed while the count rose
 * derives from one.
 */
final class Secrecy {
    private final Consumer<String> listener;
    private long reads;
    private int openSecretLoops;

    Secrecy(Consumer<String> listener) {
        this.listener = listener;
    }

    long reads() {
        return reads;
    }

    /** Reports a sub-expression's result if it is a secret string. */
    void observe(Value value, long readsBefore) {
        if (value instanceof StringValue string && (string.isSensitive() || reads != readsBefore)) {
            listener.accept(string.value());
        }
    }

    /** Reports the sensitive strings at every depth, for a value that a function is about to take apart. */
    void observeParts(Value value, boolean inherited) {
        boolean sensitive = inherited || value.isSensitive();
        if (!sensitive && !value.containsSensitive()) {
            return;
        }
        switch (value) {
            case StringValue string -> listener.accept(string.value());
            case SequenceValue sequence -> sequence.elements().forEach(element -> observeParts(element, sensitive));
            case MappingValue mapping ->
                mapping.attributes().values().forEach(element -> observeParts(element, sensitive));
            default -> {}
        }
    }

    /** Whether an error message may quote this value, or its keys. */
    boolean mayShow(Value value) {
        return openSecretLoops == 0 && !value.isSensitive();
    }

    /** A scope in which reading {@code name} counts as reading a secret. */
    Scope watch(Scope scope, String name) {
        return new Scope() {
            @Override
            public Optional<Value> resolve(String wanted) {
                if (wanted.equals(name)) {
                    reads++;
                }
                return scope.resolve(wanted);
            }

            @Override
            public Collection<String> names() {
                return scope.names();
            }
        };
    }

    /** Runs the body of a loop over secrets. */
    void conceal(Runnable body) {
        openSecretLoops++;
        try {
            body.run();
        } finally {
            openSecretLoops--;
        }
    }
}

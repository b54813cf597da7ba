package dev.slipway.configuration.tasks.file;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.tasks.Templates;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * One pass over a configuration's templates. Each look-up is made once: Vault gives a new user and password at every read of a
 * dynamic secret, and the two must belong together.
 */
final class Filling implements Templates {
    private final Templates source;
    private final Problems problems;
    private final Map<String, Optional<String>> keys = new HashMap<>();
    private final Map<String, Optional<JsonNode>> secrets = new HashMap<>();

    private Filling(Templates source, Problems problems) {
        this.source = source;
        this.problems = problems;
    }

    /** Throws a {@link DiagnosticException} with all that could not be filled in. */
    static <T> T with(Templates source, Function<Filling, T> work) {
        Problems problems = new Problems();
        T result = work.apply(new Filling(source, problems));
        problems.throwIfErrors();
        return result;
    }

    /** Empty if it fails. */
    String fill(Node.Text text) {
        return problems.attempt(() -> Template.parse(text).fill(this)).orElse("");
    }

    String fillSecret(Node.Text text) {
        Optional<String> secret = problems.attempt(() -> Template.parse(text).fill(this));
        if (secret.filter(String::isBlank).isPresent()) {
            problems.error("Empty secret", "The template of this webhook's secret gives no text.", text.range());
        }
        return secret.orElse("");
    }

    @Override
    public Optional<String> env(String name) {
        return source.env(name);
    }

    @Override
    public Optional<String> key(String path) {
        return keys.computeIfAbsent(path, source::key);
    }

    @Override
    public Optional<JsonNode> secret(String path) {
        return secrets.computeIfAbsent(path, source::secret);
    }
}

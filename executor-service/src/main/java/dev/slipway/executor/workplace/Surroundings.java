package dev.slipway.executor.workplace;

import dev.slipway.executor.control.FailureException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Where a provider looks for credentials: with the caller on the local server, and otherwise with the executor.
 *
 * @param callers whether they are the caller's own. If not, they are the operator's, and a configuration must be able
 *     neither to read them nor to have them sent to a server that it names.
 */
public record Surroundings(Map<String, String> environment, Path home, Path directory, boolean callers) {
    /** The first of these variables that is set and not empty. */
    public Optional<String> variable(String... names) {
        return Stream.of(names)
                .map(name -> environment.getOrDefault(name, ""))
                .filter(value -> !value.isEmpty())
                .findFirst();
    }

    /** A file that a variable, or a file of credentials, names. */
    public Path path(String written) {
        return written.startsWith("~/") ? home.resolve(written.substring(2)) : directory.resolve(written);
    }

    /** A file that an argument of the configuration names. Only the caller's own can be. */
    public Path named(String written, String argument) throws FailureException {
        if (!callers) {
            throw new FailureException(
                    "executor_file",
                    argument
                            + " names a file, and a configuration may not read an executor's files. Give the value itself, or have the operator set it on the executors.");
        }
        NativeText.check(written, argument);
        return path(written);
    }

    @Override
    public String toString() {
        return "Surroundings[" + directory + "]";
    }
}

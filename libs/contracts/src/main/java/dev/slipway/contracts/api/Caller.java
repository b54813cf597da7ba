package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the files came from, which gives {@code ~}, {@code path.cwd} and absolute paths their meaning.
 *
 * @param environment kept only by the local server, for its admin token
 * @param guest set by the local server for any other caller, whose directory and home are then only names
 */
public record Caller(
        String directory,
        String home,
        Map<String, String> environment,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean guest) {
    /** Stands in for a client that names no place of its own. */
    public static final Caller ANONYMOUS = new Caller("/workspace", "/home/slipway", Map.of());

    public Caller(String directory, String home, Map<String, String> environment) {
        this(directory, home, environment, null);
    }

    public boolean ofGuest() {
        return Boolean.TRUE.equals(guest);
    }

    public Caller asGuest() {
        return new Caller(directory, home, Map.of(), true);
    }

    /** A guest's files never get an environment, whoever runs them again. */
    public Caller withEnvironment(Map<String, String> other) {
        return new Caller(directory, home, ofGuest() ? Map.of() : other, guest);
    }

    public Caller in(String otherDirectory) {
        return new Caller(otherDirectory, home, environment, guest);
    }

    @Override
    public String toString() {
        return "Caller[" + directory + "]";
    }
}

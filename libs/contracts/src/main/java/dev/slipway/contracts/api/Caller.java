package dev.slipway.contracts.api;

import java.util.Map;

/**
 * Where the files came from, which gives {@code ~}, {@code path.cwd} and absolute paths their meaning.
 *
 * @param environment kept only by the local server
 */
public record Caller(String directory, String home, Map<String, String> environment) {
    /** Stands in for a client that names no place of its own. */
    public static final Caller ANONYMOUS = new Caller("/workspace", "/home/slipway", Map.of());

    @Override
    public String toString() {
        return "Caller[" + directory + "]";
    }
}

package dev.slipway.executor.plugin.supply;

import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Where an executor gets plugins, and which.
 *
 * @param directories mirrors, with colons between them
 * @param allowed what a run may use unless it works in its caller's directory
 * @param registries by host, the registry that stands in for it
 */
public record SupplyPolicy(
        String directories, List<String> allowed, boolean download, Path cache, Map<String, URI> registries) {
    private static final String REGISTRY =
            "[\\w.:-]++=(https://[A-Za-z0-9.-]++|http://(localhost|127(\\.\\d{1,3}){3}|\\[::1]))(:\\d{1,5})?/?";

    /** Throws {@link IllegalArgumentException} for an entry that is not {@code HOST=URL}. */
    public static Map<String, URI> registriesIn(List<String> entries) {
        Map<String, URI> registries = new HashMap<>();
        for (String entry : entries) {
            String[] parts = entry.strip().split("=", 2);
            if (!entry.strip().matches(REGISTRY)) {
                throw new IllegalArgumentException("Each entry of slipway.plugin.registries must be HOST=URL, where the"
                        + " URL has no path, and is https or on loopback. That for " + parts[0] + " is not.");
            }
            registries.put(parts[0].toLowerCase(Locale.ROOT), URI.create(parts[1]));
        }
        return registries;
    }

    URI registryOf(Source source) {
        return registries.getOrDefault(source.host(), URI.create("https://" + source.host()));
    }
}

package dev.slipway.gateway.bundles;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.BundleWriter;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Replaces an archive's links by what they lead to. One that leads nowhere, or goes round, stays a broken link. */
final class Links {
    private static final int MOST_HOPS = 40;

    private final BundleWriter writer;

    private final NavigableMap<String, String> targets = new TreeMap<>();

    Links(BundleWriter writer) {
        this.writer = writer;
    }

    /** Both paths are normalised, and start at the archive's root. */
    void add(String path, String target) {
        if (!target.isEmpty() && !(path + "/").startsWith(target + "/")) {
            targets.put(path, target);
        }
    }

    void follow() {
        for (int hop = 0; hop < MOST_HOPS && !targets.isEmpty(); hop++) {
            if (!followSettled()) {
                // A directory that holds a link to nothing can be copied, once that link is given up.
                targets.values().removeIf(target -> writer.entry(target).isEmpty());
            }
        }
    }

    /** Follows the links whose targets hold no link that is still to be followed. */
    private boolean followSettled() {
        int before = targets.size();
        for (String path : List.copyOf(targets.keySet())) {
            String target = requireNonNull(targets.get(path));
            Optional<BundleEntry> original = writer.entry(target);
            boolean settled = !targets.containsKey(target)
                    && targets.subMap(target + '/', target + (char) ('/' + 1)).isEmpty();
            if (original.isPresent() && settled) {
                writer.copy(original.get(), path);
                targets.remove(path);
            }
        }
        return targets.size() < before;
    }
}

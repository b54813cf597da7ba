package dev.slipway.gateway.submission;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.BundleWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Replaces an archive's links by what they lead to. One that leaves the archive, or goes round, stays a broken link. */
final class Links {
    private static final int MOST_HOPS = 40;
    private static final int LONGEST_PATH = 4096;

    private final BundleWriter writer;
    private final SizeLimit files;
    private final NavigableMap<String, String> targets = new TreeMap<>();

    Links(BundleWriter writer, SizeLimit files) {
        this.writer = writer;
        this.files = files;
    }

    /** Empty if the path does not stay below where it starts. */
    static Optional<String> normalise(String path) {
        if (path.startsWith("/") || path.contains("\0") || path.length() > LONGEST_PATH) {
            return Optional.empty();
        }
        Deque<String> names = new ArrayDeque<>();
        for (String name : path.split("/", -1)) {
            if (name.equals("..")) {
                if (names.pollLast() == null) {
                    return Optional.empty();
                }
            } else if (!name.isEmpty() && !name.equals(".")) {
                names.add(name);
            }
        }
        return Optional.of(String.join("/", names));
    }

    void addSymbolic(String path, String target) {
        add(path, target, target.startsWith("/") ? target : path + "/../" + target);
    }

    void addHard(String path, String target) {
        add(path, target, target);
    }

    void follow() {
        for (int hop = 0; hop < MOST_HOPS && !targets.isEmpty(); hop++) {
            if (!followSettled()) {
                // A directory that holds a link to nothing can be copied, once that link is given up.
                targets.values().removeIf(target -> writer.entry(target).isEmpty());
            }
        }
    }

    private void add(String path, String written, String fromRoot) {
        writer.brokenLink(path, written);
        normalise(fromRoot)
                .filter(target -> !target.isEmpty() && !(path + "/").startsWith(target + "/"))
                .ifPresent(target -> targets.put(path, target));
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
                files.check(writer.count());
                targets.remove(path);
            }
        }
        return targets.size() < before;
    }
}

package dev.slipway.gateway.submission;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A resume's files, which fall back on the failed run's for a path outside the configuration's directory. The CLI cannot
 * send a file that only an inherited variable names. What is not asked for by name, such as a file that has since been
 * deleted from a module, does not come back.
 */
final class InheritedFiles implements FileTree {
    private final Bundle own;
    private final Bundle earlier;
    private final Map<String, BundleEntry> taken = new HashMap<>();

    InheritedFiles(Bundle own, Bundle earlier) {
        this.own = own;
        this.earlier = earlier;
    }

    @Override
    public Optional<Entry> entry(String path) {
        return holderOf(path).entry(path);
    }

    @Override
    public List<Entry> below(String directory) {
        return holderOf(directory).below(directory);
    }

    @Override
    public byte[] read(String path) {
        return holderOf(path).read(path);
    }

    /** The id of a bundle that has what was asked for too, unless nothing was missing. */
    Optional<String> store() {
        return taken.isEmpty() ? Optional.empty() : Optional.of(own.with(earlier, taken.values()));
    }

    private FileTree holderOf(String path) {
        if (!Workspace.isOutside(path)
                || own.entry(path).isPresent()
                || earlier.entry(path).isEmpty()) {
            return new StoredFiles(own);
        }
        if (!taken.containsKey(path)) {
            earlier.below(path).forEach(entry -> taken.put(entry.path(), entry));
            for (int end = path.length(); end > 0; end = path.lastIndexOf('/', end - 1)) {
                earlier.entry(path.substring(0, end)).ifPresent(entry -> taken.put(entry.path(), entry));
            }
        }
        return new StoredFiles(earlier);
    }
}

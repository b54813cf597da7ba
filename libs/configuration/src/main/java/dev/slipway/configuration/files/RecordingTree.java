package dev.slipway.configuration.files;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Notes which outside files are looked at. A rehearsal over the caller's disk thus tells the CLI what to add to the
 * bundle.
 */
public final class RecordingTree implements FileTree {
    private final FileTree tree;
    private final Map<String, Entry> seen = new TreeMap<>();

    public RecordingTree(FileTree tree) {
        this.tree = tree;
    }

    /**
     * The outside entries that were looked up and exist, in order of path. A directory stands for all that it holds, so
     * none of that is listed again.
     */
    public List<Entry> outside() {
        return seen.values().stream()
                .filter(entry -> !hasSeenAncestor(entry.path()))
                .toList();
    }

    private boolean hasSeenAncestor(String path) {
        for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
            if (seen.containsKey(path.substring(0, slash))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public Optional<Entry> entry(String path) {
        Optional<Entry> entry = tree.entry(path);
        if (Workspace.isOutside(path)) {
            entry.ifPresent(found -> seen.put(path, found));
        }
        return entry;
    }

    @Override
    public List<Entry> below(String directory) {
        return tree.below(directory);
    }

    @Override
    public List<Entry> children(String directory) {
        return tree.children(directory);
    }

    @Override
    public byte[] read(String path) {
        return tree.read(path);
    }
}

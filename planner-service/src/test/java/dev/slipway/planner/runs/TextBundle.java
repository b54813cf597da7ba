package dev.slipway.planner.runs;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.files.MemoryTree;
import dev.slipway.planner.engine.BundleFiles;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A bundle of text files. */
record TextBundle(Map<String, String> texts, MemoryTree tree) implements BundleFiles {
    TextBundle(Map<String, String> texts) {
        this(Map.copyOf(texts), new MemoryTree(texts));
    }

    @Override
    public Optional<FileTree.Entry> entry(String path) {
        return tree.entry(path);
    }

    @Override
    public List<FileTree.Entry> below(String directory) {
        return tree.below(directory);
    }

    @Override
    public byte[] read(String path) {
        return tree.read(path);
    }

    @Override
    public String fingerprint(String path) {
        return texts.get(path);
    }
}

package dev.slipway.gateway.submission;

import dev.slipway.configuration.files.FileTree;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import java.util.List;
import java.util.Optional;

/** A run's stored files, as the configuration sees them. */
record StoredFiles(Bundle bundle) implements FileTree {
    @Override
    public Optional<Entry> entry(String path) {
        return bundle.entry(path).map(StoredFiles::entryOf);
    }

    @Override
    public List<Entry> below(String directory) {
        return bundle.below(directory).stream().map(StoredFiles::entryOf).toList();
    }

    @Override
    public byte[] read(String path) {
        return bundle.read(bundle.entry(path).orElseThrow());
    }

    private static Entry entryOf(BundleEntry entry) {
        return new Entry(entry.path(), Kind.valueOf(entry.kind().name()), entry.size(), entry.target());
    }
}

package dev.slipway.planner.runs;

import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.planner.engine.BundleFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;

/** A run's stored files, as the configuration sees them. */
record BundleTree(Bundle bundle) implements BundleFiles {
    private static final int PIECE = 1 << 20;

    @Override
    public Optional<Entry> entry(String path) {
        return bundle.entry(path).map(BundleTree::entryOf);
    }

    @Override
    public List<Entry> below(String directory) {
        return bundle.below(directory).stream().map(BundleTree::entryOf).toList();
    }

    @Override
    public byte[] read(String path) {
        return bundle.read(bundle.entry(path).orElseThrow());
    }

    /** Streams the file, which may be larger than the heap. */
    @Override
    public String fingerprint(String path) {
        BundleEntry file = bundle.entry(path).orElseThrow();
        String digest = Integer.toOctalString(file.mode());
        try (InputStream content = bundle.open(file)) {
            for (byte[] piece = content.readNBytes(PIECE); piece.length > 0; piece = content.readNBytes(PIECE)) {
                digest = Digests.id(digest, HexFormat.of().formatHex(Digests.sha256(piece)));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return digest;
    }

    private static Entry entryOf(BundleEntry entry) {
        return new Entry(entry.path(), Kind.valueOf(entry.kind().name()), entry.size(), entry.target());
    }
}

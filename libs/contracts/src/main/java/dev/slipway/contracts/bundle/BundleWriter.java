package dev.slipway.contracts.bundle;

import dev.slipway.contracts.Json;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Streams files into a bundle, holding one chunk at a time. A later entry replaces an earlier one of the same path. */
public final class BundleWriter {
    private static final int CHUNK_SIZE = 1 << 20;
    private static final int DIRECTORY_MODE = 0755;

    private final Blobs blobs;
    private final Consumer<BundleEntry> guard;
    private final NavigableMap<String, BundleEntry> entries = new TreeMap<>();
    private final List<String> chunks = new ArrayList<>();
    private final byte[] chunk = new byte[CHUNK_SIZE];
    private int filled;

    public BundleWriter(Blobs blobs) {
        this(blobs, entry -> {});
    }

    /** {@code guard} sees each entry that is added, implied directories and copies too, and throws to refuse it. */
    public BundleWriter(Blobs blobs, Consumer<BundleEntry> guard) {
        this.blobs = blobs;
        this.guard = guard;
        directory("", DIRECTORY_MODE);
    }

    public void directory(String path, int mode) {
        add(new BundleEntry(path, BundleEntry.Kind.DIRECTORY, mode, 0, 0, null));
    }

    public void brokenLink(String path, String target) {
        add(new BundleEntry(path, BundleEntry.Kind.BROKEN_LINK, 0, 0, 0, target));
    }

    public void file(String path, int mode, InputStream content) throws IOException {
        long offset = position();
        while (true) {
            filled += content.readNBytes(chunk, filled, CHUNK_SIZE - filled);
            if (filled < CHUNK_SIZE) {
                break;
            }
            storeChunk();
        }
        add(new BundleEntry(path, BundleEntry.Kind.FILE, mode, offset, position() - offset, null));
    }

    /** Makes {@code path} a second name for an entry and all below it, without storing its bytes again. */
    public void copy(BundleEntry original, String path) {
        List<BundleEntry> tree = new ArrayList<>(Bundle.below(entries, original.path()));
        tree.addFirst(original);
        for (BundleEntry entry : tree) {
            String copy = path + entry.path().substring(original.path().length());
            add(new BundleEntry(copy, entry.kind(), entry.mode(), entry.offset(), entry.size(), entry.target()));
        }
    }

    public Optional<BundleEntry> entry(String path) {
        return Optional.ofNullable(entries.get(path));
    }

    /** How many paths there are, the root aside. */
    public int count() {
        return entries.size() - 1;
    }

    /** Stores the manifest, and returns the bundle's id. */
    public String finish() {
        if (filled > 0) {
            storeChunk();
        }
        return blobs.put(Json.bytes(new Manifest(Manifest.VERSION, CHUNK_SIZE, chunks, List.copyOf(entries.values()))));
    }

    private void add(BundleEntry entry) {
        String path = entry.path();
        guard.accept(entry);
        entries.put(path, entry);
        for (int slash = path.lastIndexOf('/'); slash > 0; slash = path.lastIndexOf('/', slash - 1)) {
            BundleEntry parent =
                    new BundleEntry(path.substring(0, slash), BundleEntry.Kind.DIRECTORY, DIRECTORY_MODE, 0, 0, null);
            if (entries.putIfAbsent(parent.path(), parent) != null) {
                return;
            }
            guard.accept(parent);
        }
    }

    private long position() {
        return (long) chunks.size() * CHUNK_SIZE + filled;
    }

    private void storeChunk() {
        chunks.add(blobs.put(Arrays.copyOf(chunk, filled)));
        filled = 0;
    }
}

package dev.slipway.contracts.bundle;

import dev.slipway.contracts.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads a stored bundle. Files stream chunk by chunk, and never touch the disk. Safe for many threads. */
public final class Bundle {
    private final Blobs blobs;
    private final Manifest manifest;
    private final NavigableMap<String, BundleEntry> entries = new TreeMap<>();

    public Bundle(Blobs blobs, String id) {
        this.blobs = blobs;
        this.manifest = Json.read(blobs.get(id), Manifest.class);
        manifest.entries().forEach(entry -> entries.put(entry.path(), entry));
    }

    public Optional<BundleEntry> entry(String path) {
        return Optional.ofNullable(entries.get(path));
    }

    /** Everything inside a directory, at any depth, with each directory before what it holds. */
    public List<BundleEntry> below(String directory) {
        return List.copyOf(below(entries, directory));
    }

    static Collection<BundleEntry> below(NavigableMap<String, BundleEntry> entries, String directory) {
        if (directory.isEmpty()) {
            return entries.tailMap("", false).values();
        }
        return entries.subMap(directory + '/', directory + (char) ('/' + 1)).values();
    }

    /** Stores a bundle that also has some entries of another, without storing their bytes again, and returns its id. */
    public String with(Bundle other, Collection<BundleEntry> itsEntries) {
        long shift = (long) manifest.chunks().size() * manifest.chunkSize();
        NavigableMap<String, BundleEntry> all = new TreeMap<>(entries);
        for (BundleEntry entry : itsEntries) {
            all.putIfAbsent(
                    entry.path(),
                    new BundleEntry(
                            entry.path(),
                            entry.kind(),
                            entry.mode(),
                            entry.offset() + shift,
                            entry.size(),
                            entry.target()));
        }
        List<String> chunks = Stream.concat(manifest.chunks().stream(), other.manifest.chunks().stream())
                .toList();
        return blobs.put(
                Json.bytes(new Manifest(Manifest.VERSION, manifest.chunkSize(), chunks, List.copyOf(all.values()))));
    }

    public InputStream open(BundleEntry file) {
        return new Content(file.offset(), file.offset() + file.size());
    }

    public byte[] read(BundleEntry file) {
        try (InputStream in = open(file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private final class Content extends InputStream {
        private final long end;
        private final ReadAhead chunks;
        private long position;
        private int chunkIndex = -1;
        private byte[] chunk = {};

        Content(long start, long end) {
            this.position = start;
            this.end = end;
            int first = (int) (start / manifest.chunkSize());
            int past = (int) Math.ceilDiv(end, manifest.chunkSize());
            this.chunks = new ReadAhead(blobs, start < end ? manifest.chunks().subList(first, past) : List.of());
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
        }

        @Override
        public int read(byte[] into, int offset, int length) {
            if (position >= end) {
                return length == 0 ? 0 : -1;
            }
            int index = (int) (position / manifest.chunkSize());
            if (index != chunkIndex) {
                chunk = chunks.next();
                chunkIndex = index;
            }
            int start = (int) (position % manifest.chunkSize());
            int count = (int) Math.min(Math.min(length, chunk.length - start), end - position);
            System.arraycopy(chunk, start, into, offset, count);
            position += count;
            return count;
        }

        @Override
        public void close() {
            chunks.close();
        }
    }
}

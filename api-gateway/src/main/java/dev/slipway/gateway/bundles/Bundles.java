package dev.slipway.gateway.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;

/** Stores a request's files as a bundle. Nothing is unpacked to a disk. */
public final class Bundles {
    /** A tar.gz file that can be read more than once. */
    public interface Source {
        InputStream open() throws IOException;
    }

    private static final int TEXT_FILE_MODE = 0644;

    private static final Blobs NOWHERE = new Blobs() {
        @Override
        public String put(byte[] content) {
            return "";
        }

        @Override
        public byte[] get(String id) {
            throw new IllegalStateException("A trial stores nothing");
        }
    };

    private final Blobs blobs;
    private final SizeLimit packed;
    private final SizeLimit unpacked;
    private final SizeLimit files;

    public Bundles(Blobs blobs, SizeLimit packed, SizeLimit unpacked, SizeLimit files) {
        this.blobs = blobs;
        this.packed = packed;
        this.unpacked = unpacked;
        this.files = files;
    }

    public String store(Map<String, String> texts) throws IOException {
        files.check(texts.size());
        Layout layout = new Layout(blobs, unpacked, files);
        for (Map.Entry<String, String> file : new TreeMap<>(texts).entrySet()) {
            layout.file(
                    file.getKey(),
                    TEXT_FILE_MODE,
                    new ByteArrayInputStream(file.getValue().getBytes(UTF_8)));
        }
        return layout.finish();
    }

    /** The cheap checks come first, and nothing of an archive is stored until all of it has passed. */
    public String store(Source archive, long size) {
        packed.check(size);
        try {
            try (InputStream in = archive.open()) {
                unpacked.check(GzipSize.atLeast(in, size, unpacked.most()));
            }
            unpack(archive, NOWHERE, Archive::skipContent);
            return unpack(archive, blobs, Archive::content);
        } catch (IOException | IllegalArgumentException e) {
            throw Parameters.bad("The bundle is not a whole tar.gz file"
                    + (e.getMessage() == null ? "." : ": " + e.getMessage() + "."));
        }
    }

    private interface Reading {
        InputStream of(Archive archive) throws IOException;
    }

    private String unpack(Source source, Blobs into, Reading reading) throws IOException {
        Layout layout = new Layout(into, unpacked, files);
        try (InputStream in = source.open();
                Archive archive = new Archive(in, unpacked, files)) {
            for (TarArchiveEntry entry = archive.next(); entry != null; entry = archive.next()) {
                add(entry, reading.of(archive), layout);
            }
        }
        return layout.finish();
    }

    private static void add(TarArchiveEntry entry, InputStream content, Layout layout) throws IOException {
        String name = entry.getName();
        if (entry.isDirectory()) {
            layout.directory(name, entry.getMode());
        } else if (entry.isSymbolicLink() && entry.getExtraPaxHeader(BundleEntry.BROKEN_LINK_HEADER) != null) {
            layout.brokenLink(name, entry.getLinkName());
        } else if (entry.isSymbolicLink()) {
            layout.symbolicLink(name, entry.getLinkName());
        } else if (entry.isLink()) {
            layout.hardLink(name, entry.getLinkName());
        } else if (entry.isFIFO() || entry.isBlockDevice() || entry.isCharacterDevice()) {
            throw Parameters.bad("The bundle's " + Layout.quote(name) + " is a device or a pipe.");
        } else {
            layout.file(name, entry.getMode(), content);
        }
    }

    public static Bundles of(Blobs blobs, LimitSettings limits) {
        return new Bundles(blobs, SizeLimit.packed(limits), SizeLimit.unpacked(limits), SizeLimit.files(limits));
    }
}

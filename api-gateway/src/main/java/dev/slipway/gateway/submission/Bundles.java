package dev.slipway.gateway.submission;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.BundleWriter;
import dev.slipway.gateway.http.Parameters;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Stores a request's files as a bundle. Nothing is unpacked to a disk. */
final class Bundles {
    private static final int PERMISSIONS = 0777;
    private static final int TEXT_FILE_MODE = 0644;

    private final Blobs blobs;
    private final SizeLimit packed;
    private final SizeLimit unpacked;
    private final SizeLimit files;

    Bundles(Blobs blobs, SizeLimit packed, SizeLimit unpacked, SizeLimit files) {
        this.blobs = blobs;
        this.packed = packed;
        this.unpacked = unpacked;
        this.files = files;
    }

    String store(Map<String, String> texts) throws IOException {
        BundleWriter writer = new BundleWriter(blobs);
        for (Map.Entry<String, String> file : new TreeMap<>(texts).entrySet()) {
            String path = placeFor(file.getKey(), false, writer);
            writer.file(
                    path,
                    TEXT_FILE_MODE,
                    new ByteArrayInputStream(file.getValue().getBytes(UTF_8)));
            files.check(writer.count());
        }
        return writer.finish();
    }

    String store(InputStream archive, long size) {
        packed.check(size);
        BundleWriter writer = new BundleWriter(blobs);
        Links links = new Links(writer, files);
        try (InputStream plain = new GZIPInputStream(archive, 1 << 16);
                TarArchiveInputStream tar = new TarArchiveInputStream(plain, UTF_8.name())) {
            long total = 0;
            int count = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                unpacked.check(entry.getRealSize());
                total += entry.getRealSize();
                unpacked.check(total);
                add(entry, tar, writer, links);
                files.check(Math.max(count++, writer.count()));
            }
            // The checksum is at the very end, past the archive's padding.
            plain.skip(unpacked.most());
        } catch (IOException | IllegalArgumentException e) {
            throw Parameters.bad("The bundle is not a whole tar.gz file"
                    + (e.getMessage() == null ? "." : ": " + e.getMessage() + "."));
        }
        links.follow();
        return writer.finish();
    }

    private static void add(TarArchiveEntry entry, InputStream content, BundleWriter writer, Links links)
            throws IOException {
        String path = placeFor(entry.getName(), entry.isDirectory(), writer);
        if (entry.isDirectory()) {
            writer.directory(path, entry.getMode() & PERMISSIONS);
        } else if (entry.isSymbolicLink()) {
            links.addSymbolic(path, entry.getLinkName());
        } else if (entry.isLink()) {
            links.addHard(path, entry.getLinkName());
        } else if (entry.isFIFO() || entry.isBlockDevice() || entry.isCharacterDevice()) {
            throw Parameters.bad("The bundle's \"" + path + "\" is a device or a pipe.");
        } else {
            writer.file(path, entry.getMode() & PERMISSIONS, content);
        }
    }

    private static String placeFor(String name, boolean directory, BundleWriter writer) {
        String path = Links.normalise(name)
                .filter(inside -> directory || !inside.isEmpty())
                .orElseThrow(
                        () -> Parameters.bad("\"" + name + "\" is not a path inside the configuration's directory."));
        checkKind(path, directory, writer);
        for (int slash = path.indexOf('/'); slash > 0; slash = path.indexOf('/', slash + 1)) {
            checkKind(path.substring(0, slash), true, writer);
        }
        return path;
    }

    private static void checkKind(String path, boolean directory, BundleWriter writer) {
        if (writer.entry(path)
                .filter(entry -> (entry.kind() == BundleEntry.Kind.DIRECTORY) != directory)
                .isPresent()) {
            throw Parameters.bad("\"" + path + "\" is both a file and a directory.");
        }
    }
}

package dev.slipway.cli.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.cli.shell.CommandException;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.contracts.bundle.BundleEntry;
import dev.slipway.contracts.bundle.Packing;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Packs a bundle. It records no times and no owners, so the same files give the same bytes. */
final class Archive {
    private static final int BUFFER_SIZE = 64 << 10;

    private Archive() {}

    /** An {@link IOException} is a failure of {@code out}. A file that cannot be read is a {@link CommandException}. */
    static void write(List<DiskEntry> entries, long limit, OutputStream out) throws IOException {
        try (QuickGzip packed = new QuickGzip(new Bounded(out, limit))) {
            // Closing the tar stream after a failure would replace the cause with a complaint about its open entry.
            TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, UTF_8.name());
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            tar.setAddPaxHeadersForNonAsciiNames(true);
            byte[] buffer = new byte[BUFFER_SIZE];
            for (DiskEntry entry : entries) {
                if (entry.kind() == FileTree.Kind.FILE) {
                    writeFile(entry, tar, packed, buffer);
                } else {
                    tar.putArchiveEntry(header(entry, 0));
                }
                tar.closeArchiveEntry();
            }
            tar.finish();
        }
    }

    private static void writeFile(DiskEntry entry, TarArchiveOutputStream tar, QuickGzip packed, byte[] buffer)
            throws IOException {
        try (InputStream in = open(entry.file())) {
            int count = fill(buffer, in, entry.file());
            // The files of /proc and /sys misstate their size, and all of them are small.
            long left = count < buffer.length ? count : entry.size();
            tar.putArchiveEntry(header(entry, left));
            while (left > 0) {
                if (count == 0) {
                    throw new CommandException(entry.file() + " became shorter while it was being sent. Try again.");
                }
                packed.expect(buffer, count);
                tar.write(buffer, 0, (int) Math.min(count, left));
                left -= count;
                count = fill(buffer, in, entry.file());
            }
        }
    }

    private static TarArchiveEntry header(DiskEntry entry, long size) {
        TarArchiveEntry header = switch (entry.kind()) {
            case FILE -> new TarArchiveEntry(entry.path(), TarConstants.LF_NORMAL);
            case DIRECTORY -> new TarArchiveEntry(entry.path() + "/", TarConstants.LF_DIR);
            case BROKEN_LINK -> new TarArchiveEntry(entry.path(), TarConstants.LF_SYMLINK);
        };
        if (entry.target() != null) {
            header.setLinkName(entry.target());
            header.addPaxHeader(BundleEntry.BROKEN_LINK_HEADER, "true");
        }
        header.setSize(size);
        header.setMode(entry.mode());
        header.setModTime(0);
        header.setNames("", "");
        return header;
    }

    private static InputStream open(Path file) {
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw DiskTree.unreadable(file, e);
        }
    }

    private static int fill(byte[] buffer, InputStream in, Path file) {
        try {
            return in.readNBytes(buffer, 0, buffer.length);
        } catch (IOException e) {
            throw DiskTree.unreadable(file, e);
        }
    }

    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, BUFFER_SIZE);
            def.setLevel(Deflater.BEST_SPEED);
        }

        void expect(byte[] bytes, int length) {
            def.setLevel(Packing.isWorthwhile(bytes, length) ? Deflater.BEST_SPEED : Deflater.NO_COMPRESSION);
        }
    }

    /** Refuses bytes past a limit, and does not close what it wraps. */
    private static final class Bounded extends FilterOutputStream {
        private final long limit;
        private long written;

        Bounded(OutputStream out, long limit) {
            super(out);
            this.limit = limit;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            written += length;
            if (written > limit) {
                throw new CommandException("The packed bundle is past the limit of " + (limit >> 20) + " MiB ("
                        + BundleLimits.PACKED + ").");
            }
            out.write(bytes, offset, length);
        }

        @Override
        public void close() {}
    }
}

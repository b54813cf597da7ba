package dev.slipway.gateway.bundles;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.SizeLimit;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.io.input.NullInputStream;
import org.jspecify.annotations.Nullable;

/** Reads the entries of a tar.gz file within the limits. The tar library holds a header whole, however long it is. */
final class Archive implements AutoCloseable {
    private static final int BUFFER_SIZE = 1 << 16;
    private static final long LONGEST_HEADER = 256 << 10;

    /** Room for an entry's own header, an extended one, and the padding of the entry before. */
    private static final long USUAL_HEADER = 2 << 10;

    private static final int MOST_HEADER_FIELDS = 64;

    private final SizeLimit unpacked;
    private final SizeLimit files;
    private final Meter plain;
    private final TarArchiveInputStream tar;
    private long entries;
    private long contentBytes;
    private long spareHeaderBytes;

    Archive(InputStream packed, SizeLimit unpacked, SizeLimit files) throws IOException {
        this.unpacked = unpacked;
        this.files = files;
        this.plain = new Meter(new BufferedInputStream(new GZIPInputStream(packed, BUFFER_SIZE), BUFFER_SIZE));
        this.tar = new TarArchiveInputStream(plain, UTF_8.name());
        this.spareHeaderBytes = LONGEST_HEADER + USUAL_HEADER * files.most();
    }

    /** The next entry, or null at the end of an archive whose checksum is right. */
    @Nullable
    TarArchiveEntry next() throws IOException {
        long start = plain.count;
        plain.endOfHeader = start + Math.min(LONGEST_HEADER, spareHeaderBytes);
        TarArchiveEntry entry = tar.getNextEntry();
        plain.endOfHeader = Long.MAX_VALUE;
        spareHeaderBytes -= plain.count - start;
        if (entry == null) {
            // The checksum is at the very end, past the archive's padding.
            plain.transferTo(OutputStream.nullOutputStream());
            return null;
        }
        if (entry.getExtraPaxHeaders().size() > MOST_HEADER_FIELDS) {
            throw longHeaders();
        }
        // The directory itself is one more entry.
        files.check(entries++);
        // A sparse file takes more room than the archive gives it.
        unpacked.check(entry.getRealSize());
        contentBytes += entry.getRealSize();
        unpacked.check(contentBytes);
        return entry;
    }

    /** The content of the current entry. */
    InputStream content() {
        return tar;
    }

    /** Passes over the current entry's content, and gives a stand-in of its length. */
    InputStream skipContent() throws IOException {
        long size = tar.getCurrentEntry().getRealSize();
        if (tar.skip(size) < size && !tar.getCurrentEntry().isDirectory()) {
            throw new EOFException("it ends within a file");
        }
        return new NullInputStream(size);
    }

    @Override
    public void close() throws IOException {
        tar.close();
    }

    private static RefusedException longHeaders() {
        return Parameters.bad("The bundle's tar headers are too long. Pack it without extended attributes.");
    }

    /** Counts the bytes of the tar file. */
    private final class Meter extends InputStream {
        private final InputStream in;
        private long count;
        private long endOfHeader = Long.MAX_VALUE;

        Meter(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() throws IOException {
            int value = in.read();
            add(value < 0 ? 0 : 1);
            return value;
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int read = in.read(into, offset, length);
            add(Math.max(0, read));
            return read;
        }

        @Override
        public void close() throws IOException {
            in.close();
        }

        private void add(int bytes) {
            count += bytes;
            unpacked.check(count);
            if (count > endOfHeader) {
                throw longHeaders();
            }
        }
    }
}

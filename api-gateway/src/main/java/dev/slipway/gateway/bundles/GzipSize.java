package dev.slipway.gateway.bundles;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.zip.ZipException;

/**
 * Adds up the lengths that a gzip file's codes stand for (RFC 1951 and 1952), without producing the bytes. Inflating
 * up to the limit takes seconds, and an archive that is mostly repetition is measured in a fraction of one.
 */
final class GzipSize {
    /** Deflate spends at least two bits on 258 bytes. */
    private static final int BEST_RATIO = 1032;

    /** On data that repeats little, measuring is no quicker than inflating. */
    private static final long MOST_PACKED_BYTES = 32 << 20;

    private static final int GZIP_DEFLATE = 0x088b1f;
    private static final int LONGEST_CODE = 15;
    private static final int END_OF_BLOCK = 256;
    private static final int LONGEST_MATCH = 285;
    private static final int[] LENGTHS_ORDER = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};

    private static final Code FIXED_LITERALS = new Code(IntStream.range(0, 288)
            .map(symbol -> symbol < 144 || symbol >= 280 ? 8 : symbol < 256 ? 9 : 7)
            .toArray());
    private static final Code FIXED_DISTANCES =
            new Code(IntStream.range(0, 30).map(symbol -> 5).toArray());

    private final InputStream in;
    private final long enough;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int filled;
    private long packedBytes;
    private int heldBits;
    private int heldCount;
    private long size;

    private GzipSize(InputStream in, long enough) {
        this.in = in;
        this.enough = enough;
    }

    /** A size that the content has at least. Measuring stops past {@code enough}, and at any damage. */
    static long atLeast(InputStream gzip, long packedSize, long enough) throws IOException {
        GzipSize measure = new GzipSize(gzip, enough);
        try {
            while (packedSize > enough / BEST_RATIO && measure.size <= enough) {
                measure.member();
            }
            return measure.size;
        } catch (EOFException | ZipException end) {
            // Whether this is the proper end is for the inflater to say.
            return measure.size;
        }
    }

    private void member() throws IOException {
        header();
        boolean last = false;
        while (!last && size <= enough) {
            last = bits(1) == 1;
            switch (bits(2)) {
                case 0 -> storedBlock();
                case 1 -> codedBlock(FIXED_LITERALS, FIXED_DISTANCES);
                case 2 -> blockWithOwnCodes();
                default -> throw new ZipException();
            }
        }
        // The checksum and the length, which is of no use, as it wraps round and whoever made the file chose it.
        skipBytes(8);
    }

    private void header() throws IOException {
        if (bits(24) != GZIP_DEFLATE) {
            throw new ZipException();
        }
        int flags = bits(8);
        skipBytes(6);
        skipBytes((flags & 4) == 0 ? 0 : bits(16));
        int texts = Integer.bitCount(flags & (8 | 16));
        while (texts > 0) {
            texts -= bits(8) == 0 ? 1 : 0;
        }
        skipBytes(flags & 2);
    }

    private void storedBlock() throws IOException {
        skipBytes(0);
        int length = bits(16);
        skipBytes(2 + length);
        size += length;
    }

    private void blockWithOwnCodes() throws IOException {
        int literals = bits(5) + 257;
        int[] lengths = new int[literals + bits(5) + 1];
        int given = bits(4) + 4;
        int[] lengthsOfLengths = new int[LENGTHS_ORDER.length];
        for (int i = 0; i < given; i++) {
            lengthsOfLengths[LENGTHS_ORDER[i]] = bits(3);
        }
        Code code = new Code(lengthsOfLengths);
        int next = 0;
        while (next < lengths.length) {
            int symbol = symbol(code);
            int times = switch (symbol) {
                case 16 -> 3 + bits(2);
                case 17 -> 3 + bits(3);
                case 18 -> 11 + bits(7);
                default -> 1;
            };
            if (next + times > lengths.length || (symbol == 16 && next == 0)) {
                throw new ZipException();
            }
            Arrays.fill(lengths, next, next + times, symbol < 16 ? symbol : symbol == 16 ? lengths[next - 1] : 0);
            next += times;
        }
        codedBlock(
                new Code(Arrays.copyOf(lengths, literals)),
                new Code(Arrays.copyOfRange(lengths, literals, lengths.length)));
    }

    private void codedBlock(Code literals, Code distances) throws IOException {
        for (int symbol = symbol(literals); symbol != END_OF_BLOCK && size <= enough; symbol = symbol(literals)) {
            if (symbol < END_OF_BLOCK) {
                size++;
            } else {
                size += matchLength(symbol);
                bits(Math.max(0, symbol(distances) / 2 - 1));
            }
        }
    }

    private int matchLength(int symbol) throws IOException {
        int rank = symbol - END_OF_BLOCK - 1;
        if (symbol > LONGEST_MATCH) {
            throw new ZipException();
        }
        if (rank < 8 || symbol == LONGEST_MATCH) {
            return rank < 8 ? 3 + rank : 258;
        }
        int extraBits = rank / 4 - 1;
        return 3 + ((4 + rank % 4) << extraBits) + bits(extraBits);
    }

    private int symbol(Code code) throws IOException {
        // The place of the bits so far among the codes of their length, or past them if more are to come.
        int place = 0;
        for (int length = 1; length <= LONGEST_CODE; length++) {
            place = place * 2 + bits(1);
            int count = code.starts[length + 1] - code.starts[length];
            if (place < count) {
                return code.symbols[code.starts[length] + place];
            }
            place -= count;
        }
        throw new ZipException();
    }

    private int bits(int count) throws IOException {
        while (heldCount < count) {
            heldBits |= nextByte() << heldCount;
            heldCount += 8;
        }
        int value = heldBits & ((1 << count) - 1);
        heldBits >>>= count;
        heldCount -= count;
        return value;
    }

    /** Drops the rest of the current byte first. */
    private void skipBytes(int count) throws IOException {
        heldBits = 0;
        heldCount = 0;
        for (int i = 0; i < count; i++) {
            nextByte();
        }
    }

    private int nextByte() throws IOException {
        if (position == filled) {
            position = 0;
            filled = in.readNBytes(buffer, 0, buffer.length);
            packedBytes += filled;
            if (filled == 0 || packedBytes > MOST_PACKED_BYTES) {
                throw new EOFException();
            }
        }
        return buffer[position++] & 0xff;
    }

    /** A canonical Huffman code: its symbols in order of their codes, and where those of each length start. */
    private static final class Code {
        private final int[] starts = new int[LONGEST_CODE + 2];
        private final int[] symbols;

        Code(int[] lengths) {
            for (int length : lengths) {
                starts[length + 1]++;
            }
            for (int length = 1; length < starts.length; length++) {
                starts[length] += starts[length - 1];
            }
            int[] next = starts.clone();
            symbols = new int[lengths.length];
            for (int symbol = 0; symbol < lengths.length; symbol++) {
                symbols[next[lengths[symbol]]++] = symbol;
            }
        }
    }
}

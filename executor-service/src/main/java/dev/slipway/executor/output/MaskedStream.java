package dev.slipway.executor.output;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;

/**
 * Masks and decodes bytes that come in chunks.
 *
 * <p>It cuts only between characters and outside secrets, so a new stream may begin wherever a piece ends.
 */
final class MaskedStream {
    /** A secret that overlaps itself can match without end, and must not be held without end. */
    private static final int LONGEST_HELD_RUN = 1 << 16;

    private final Masker masker;
    private String held = "";
    private long position;

    MaskedStream(Masker masker, long position) {
        this.masker = masker.forBytes();
        this.position = position;
    }

    /** The offset of the next byte to come. */
    long received() {
        return position + held.length();
    }

    int longestSecret() {
        return masker.longest();
    }

    void restartAt(long offset) {
        held = "";
        position = offset;
    }

    Piece accept(byte[] bytes, int offset, int length) {
        held += new String(bytes, offset, length, ISO_8859_1);
        List<Masker.Match> matches = masker.find(held);
        int undecided = Math.min(masker.undecidedFrom(held), wholeCharacters());
        return release(matches, outsideSecrets(matches, undecided));
    }

    Piece finish() {
        return release(masker.find(held), held.length());
    }

    private static int outsideSecrets(List<Masker.Match> matches, int undecided) {
        int cut = undecided;
        int beforeNearest = undecided;
        for (Masker.Match match : matches.reversed()) {
            if (match.start() < cut && match.end() > cut) {
                cut = match.start();
            }
            if (match.start() < undecided && match.end() > undecided) {
                beforeNearest = match.start();
            }
        }
        return undecided - cut > LONGEST_HELD_RUN ? beforeNearest : cut;
    }

    private int wholeCharacters() {
        for (int back = 1; back <= Math.min(3, held.length()); back++) {
            char unit = held.charAt(held.length() - back);
            if (unit < 0x80) {
                break;
            }
            if (unit >= 0xc0) {
                int size = unit >= 0xf0 ? 4 : unit >= 0xe0 ? 3 : 2;
                return size > back ? held.length() - back : held.length();
            }
        }
        return held.length();
    }

    private Piece release(List<Masker.Match> matches, int end) {
        byte[] masked = Masker.mask(held, matches, end).getBytes(ISO_8859_1);
        // PostgreSQL refuses NUL. Dropping it instead would turn a secret in UTF-16 into plain text.
        String text = new String(masked, UTF_8).replace('\0', '\ufffd');
        Piece piece = new Piece(text, text.getBytes(UTF_8).length, position, position + end);
        held = held.substring(end);
        position += end;
        return piece;
    }

    /** The text for the bytes from {@code start} to {@code end}. Its own {@code size} is in bytes of UTF-8. */
    record Piece(String text, int size, long start, long end) {}
}

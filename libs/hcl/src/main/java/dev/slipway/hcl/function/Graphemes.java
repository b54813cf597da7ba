package dev.slipway.hcl.function;

import java.text.BreakIterator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Characters as a reader sees them: a letter with its accents, or a composed emoji, is one. */
final class Graphemes {
    private Graphemes() {}

    static int count(String text) {
        return isSimple(text) ? text.length() : boundaries(text).length - 1;
    }

    /** Up to {@code length} characters from {@code start}; neither may be negative. */
    static String slice(String text, int start, int length) {
        long end = (long) start + length;
        if (isSimple(text)) {
            return text.substring(Math.min(start, text.length()), (int) Math.min(end, text.length()));
        }
        int[] boundaries = boundaries(text);
        int last = boundaries.length - 1;
        return text.substring(boundaries[Math.min(start, last)], boundaries[(int) Math.min(end, last)]);
    }

    static String reverse(String text) {
        int[] boundaries = boundaries(text);
        StringBuilder reversed = new StringBuilder(text.length());
        for (int i = boundaries.length - 1; i > 0; i--) {
            reversed.append(text, boundaries[i - 1], boundaries[i]);
        }
        return reversed.toString();
    }

    private static boolean isSimple(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80 || text.charAt(i) == '\r') {
                return false;
            }
        }
        return true;
    }

    private static int[] boundaries(String text) {
        BreakIterator breaks = BreakIterator.getCharacterInstance(Locale.ROOT);
        breaks.setText(text);
        return IntStream.iterate(breaks.first(), offset -> offset != BreakIterator.DONE, offset -> breaks.next())
                .toArray();
    }
}

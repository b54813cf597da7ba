package dev.slipway.hcl.function;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Characters as a reader sees them: a letter with its accents, or a composed emoji, is one. */
final class Graphemes {
    /** A {@code BreakIterator} would hold every boundary in memory. */
    private static final Pattern ONE = Pattern.compile("\\X");

    private Graphemes() {}

    static int count(String text) {
        return isSimple(text)
                ? text.length()
                : (int) ONE.matcher(text).results().count();
    }

    /** Up to {@code length} characters from {@code start}; neither may be negative. */
    static String slice(String text, int start, int length) {
        int from = skip(text, 0, start);
        return text.substring(from, skip(text, from, length));
    }

    static String reverse(String text) {
        char[] reversed = new char[text.length()];
        Matcher next = ONE.matcher(text);
        while (next.find()) {
            text.getChars(next.start(), next.end(), reversed, text.length() - next.end());
        }
        return new String(reversed);
    }

    /** The offset after so many characters, or that of the end. */
    private static int skip(String text, int from, int characters) {
        if (isSimple(text)) {
            return (int) Math.min((long) from + characters, text.length());
        }
        Matcher next = ONE.matcher(text).region(from, text.length());
        int offset = from;
        for (int i = 0; i < characters && next.find(); i++) {
            offset = next.end();
        }
        return offset;
    }

    private static boolean isSimple(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80 || text.charAt(i) == '\r') {
                return false;
            }
        }
        return true;
    }
}

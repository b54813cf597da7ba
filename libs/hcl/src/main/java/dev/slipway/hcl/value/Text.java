package dev.slipway.hcl.value;

import java.text.Normalizer;
import java.util.function.IntPredicate;

/** The language's rules for strings: their normal form, their order and their quoting. */
public final class Text {
    private static final char FIRST_COMBINING_MARK = 0x300;

    private Text() {}

    /** Unicode normal form C, in which the language holds every string. */
    public static String normalize(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= FIRST_COMBINING_MARK) {
                return Normalizer.normalize(withoutLoneSurrogates(text), Normalizer.Form.NFC);
            }
        }
        return text;
    }

    /** An escape in JSON or YAML can make half a character, which UTF-8 could not store. */
    private static String withoutLoneSurrogates(String text) {
        char[] repaired = null;
        int offset = 0;
        while (offset < text.length()) {
            int character = text.codePointAt(offset);
            if (character >= Character.MIN_SURROGATE && character <= Character.MAX_SURROGATE) {
                repaired = repaired == null ? text.toCharArray() : repaired;
                repaired[offset] = 0xFFFD;
            }
            offset += Character.charCount(character);
        }
        return repaired == null ? text : new String(repaired);
    }

    /** Code point order, as Terraform sorts. {@link String#compareTo} differs from it beyond U+FFFF. */
    public static int compare(String left, String right) {
        int shared = Math.min(left.length(), right.length());
        for (int i = 0; i < shared; i++) {
            if (left.charAt(i) != right.charAt(i)) {
                return Integer.compare(left.codePointAt(i), right.codePointAt(i));
            }
        }
        return Integer.compare(left.length(), right.length());
    }

    /** The text in double quotes, with unprintable characters escaped. Template markers are left alone. */
    public static String quote(String text) {
        StringBuilder quoted = new StringBuilder(text.length() + 2).append('"');
        text.codePoints().forEach(character -> {
            switch (character) {
                case '"' -> quoted.append("\\\"");
                case '\\' -> quoted.append("\\\\");
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                default -> {
                    if (isPrintable(character)) {
                        quoted.appendCodePoint(character);
                    } else {
                        quoted.append(String.format(character > 0xFFFF ? "\\U%08x" : "\\u%04x", character));
                    }
                }
            }
        });
        return quoted.append('"').toString();
    }

    /** Unicode's white space, which unlike {@link Character#isWhitespace} includes the no-break spaces. */
    public static boolean isSpace(int character) {
        return Character.isSpaceChar(character) || (character >= '\t' && character <= '\r') || character == 0x85;
    }

    public static String trimLeadingSpace(String text) {
        return trimLeading(text, Text::isSpace);
    }

    public static String trimTrailingSpace(String text) {
        return trimTrailing(text, Text::isSpace);
    }

    public static String trimLeading(String text, IntPredicate unwanted) {
        int start = 0;
        while (start < text.length() && unwanted.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        return text.substring(start);
    }

    public static String trimTrailing(String text, IntPredicate unwanted) {
        int end = text.length();
        while (end > 0 && unwanted.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(0, end);
    }

    private static boolean isPrintable(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL,
                    Character.FORMAT,
                    Character.SURROGATE,
                    Character.PRIVATE_USE,
                    Character.UNASSIGNED,
                    Character.LINE_SEPARATOR,
                    Character.PARAGRAPH_SEPARATOR -> false;
            case Character.SPACE_SEPARATOR -> character == ' ';
            default -> true;
        };
    }
}

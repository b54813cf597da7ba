package dev.slipway.cli.shell;

import java.util.HexFormat;
import java.util.regex.Pattern;

/** Makes text from hosts and configurations fit to show. Left raw, it could move the cursor or retitle the window. */
public final class Printable {
    private static final Pattern ESCAPE_SEQUENCE =
            Pattern.compile("\\e(?:\\[[0-?]*+[ -/]*+[@-~]|[\\]P^_][^\\a\\e\\n]*+(?:\\a|\\e\\\\)|[ -/]*+[0-~])");

    private Printable() {}

    /** The text without escape sequences or control characters, apart from newlines and tabs. */
    public static String text(String raw) {
        String bare =
                raw.indexOf('\u001b') < 0 ? raw : ESCAPE_SEQUENCE.matcher(raw).replaceAll("");
        StringBuilder text = new StringBuilder(bare.length());
        for (int i = 0; i < bare.length(); i++) {
            char character = bare.charAt(i);
            if (character == '\n' || character == '\t' || !isControl(character)) {
                text.append(character);
            }
        }
        return text.toString();
    }

    /** One line as a terminal would leave it: where carriage returns redraw it, as progress meters do, the last form. */
    public static String line(String raw) {
        int end = raw.length();
        while (end > 0 && raw.charAt(end - 1) == '\r') {
            end--;
        }
        return text(raw.substring(raw.lastIndexOf('\r', end - 1) + 1, end)).replace('\n', ' ');
    }

    /** JSON with the same meaning, in which the control characters that JSON allows are escaped too. */
    public static String json(String raw) {
        StringBuilder json = new StringBuilder(raw.length());
        for (int i = 0; i < raw.length(); i++) {
            char character = raw.charAt(i);
            if (character > ' ' && isControl(character)) {
                json.append("\\u").append(HexFormat.of().toHexDigits(character));
            } else {
                json.append(character);
            }
        }
        return json.toString();
    }

    /** A printable line cut to a number of cells, with "..." where something is missing. */
    public static String fit(String line, int cells) {
        String flat = line.replace('\t', ' ');
        if (width(flat) <= cells) {
            return flat;
        }
        String mark = cells > 3 ? "..." : "";
        int end = 0;
        int used = mark.length();
        while (used + width(flat.codePointAt(end)) <= cells) {
            used += width(flat.codePointAt(end));
            end = flat.offsetByCodePoints(end, 1);
        }
        return flat.substring(0, end) + mark;
    }

    public static String pad(String line, int cells) {
        return line + " ".repeat(Math.max(0, cells - width(line)));
    }

    /** About how many cells a printable line takes. */
    public static int width(String line) {
        int width = 0;
        for (int i = 0; i < line.length(); i = line.offsetByCodePoints(i, 1)) {
            width += width(line.codePointAt(i));
        }
        return width;
    }

    private static int width(int codePoint) {
        // East Asian scripts and emoji begin here. Counting a narrow character twice only shortens a line.
        return codePoint >= 0x2E80 ? 2 : 1;
    }

    private static boolean isControl(char character) {
        boolean reordersText =
                (character >= 0x202A && character <= 0x202E) || (character >= 0x2066 && character <= 0x2069);
        return Character.isISOControl(character) || reordersText;
    }
}

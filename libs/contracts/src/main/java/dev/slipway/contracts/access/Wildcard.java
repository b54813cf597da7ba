package dev.slipway.contracts.access;

/** Patterns in which {@code *} stands for any text, and every other character for itself. */
public final class Wildcard {
    private Wildcard() {}

    /** Takes each piece at its first place, so no pattern is slow. */
    public static boolean matches(String pattern, String text) {
        String[] pieces = pattern.split("\\*", -1);
        if (pieces.length == 1) {
            return pattern.equals(text);
        }
        if (!text.startsWith(pieces[0])) {
            return false;
        }
        int from = pieces[0].length();
        for (int i = 1; i < pieces.length - 1; i++) {
            int at = text.indexOf(pieces[i], from);
            if (at < 0) {
                return false;
            }
            from = at + pieces[i].length();
        }
        return text.substring(from).endsWith(pieces[pieces.length - 1]);
    }
}

package dev.slipway.hcl.syntax;

/** What may be written as a bare name. */
public final class Identifiers {
    private Identifiers() {}

    /** A letter or underscore, then letters, digits, underscores and dashes, in any script. */
    public static boolean isValid(String name) {
        return !name.isEmpty() && end(name, 0) == name.length();
    }

    /** Where the identifier at {@code start} ends, which is {@code start} if there is none. */
    static int end(String text, int start) {
        int position = start;
        while (position < text.length()) {
            int character = text.codePointAt(position);
            boolean fits = position == start
                    ? character == '_' || Character.isUnicodeIdentifierStart(character)
                    : character == '-'
                            || (Character.isUnicodeIdentifierPart(character)
                                    && !Character.isIdentifierIgnorable(character));
            if (!fits) {
                break;
            }
            position += Character.charCount(character);
        }
        return position;
    }
}

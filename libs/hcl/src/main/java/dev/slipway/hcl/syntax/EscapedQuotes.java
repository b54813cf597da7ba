package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;

/**
 * Reads {@code \"text\"} inside an interpolation. The oldest parser took the escapes off a whole string before it looked
 * for interpolations, so the text has two layers of them.
 */
final class EscapedQuotes {
    private EscapedQuotes() {}

    static boolean startAt(Cursor cursor) {
        return cursor.interpolations > 0 && cursor.at("\\\"") && cursor.liberties.take(Liberty.ESCAPED_QUOTE);
    }

    static Expression string(Cursor cursor) {
        int start = cursor.position;
        cursor.advance(2);
        StringBuilder inner = new StringBuilder("\"");
        boolean escaped = false;
        int braces = 0;
        for (char next = next(cursor, start); next != '"' || escaped || braces > 0; next = next(cursor, start)) {
            if (next == '{' && (braces > 0 || inner.charAt(inner.length() - 1) == '$')) {
                braces++;
            } else if (next == '}' && braces > 0) {
                braces--;
            }
            escaped = !escaped && next == '\\';
            inner.append(next == '\n' ? "\\n" : next == '\r' ? "\\r" : String.valueOf(next));
        }
        Cursor decoded = cursor.over(inner + "\"", cursor.rangeFrom(start));
        Expression string = new ExpressionParser(decoded).expression();
        if (decoded.peek() != Cursor.END) {
            throw decoded.unexpected("Invalid expression", "quotes without backslashes");
        }
        return string;
    }

    /** One character, without the outer layer of escapes. */
    private static char next(Cursor cursor, int start) {
        int character = cursor.charAt(cursor.position);
        int escape = character == '\\' ? "nrt\"\\".indexOf(cursor.charAt(cursor.position + 1)) : -1;
        if (character == Cursor.END || character == '\n' || character == '"') {
            throw DiagnosticException.error(
                    "Unterminated string",
                    "Inside an interpolation, write quotes without backslashes.",
                    cursor.range(start, cursor.position));
        }
        cursor.advance(escape < 0 ? 1 : 2);
        return escape < 0 ? (char) character : "\n\r\t\"\\".charAt(escape);
    }
}

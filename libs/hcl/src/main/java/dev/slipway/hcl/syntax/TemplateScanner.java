package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads one quoted string, heredoc or template file into pieces, applying escapes and strip markers. */
final class TemplateScanner {
    private static final List<String> DIRECTIVES = List.of("if", "else", "endif", "for", "endfor");
    private static final Pattern DIRECTIVE =
            Pattern.compile("%\\{~?\\s*+(?:[#/]|(?:" + String.join("|", DIRECTIVES) + ")(?![\\w-]))");

    /** Those of Go's escapes that stand for a character. Past 127 they stood for a byte. */
    private static final Pattern OLDER_ESCAPE = Pattern.compile("\\\\(?:[abfv]|[01][0-7]{2}|x[0-7]\\p{XDigit})");

    private final Cursor cursor;
    private final ExpressionParser expressions;
    private final List<TemplatePiece> pieces = new ArrayList<>();
    private final StringBuilder characters = new StringBuilder();
    private final int start;
    private int charactersStart;
    private boolean stripNext;

    TemplateScanner(Cursor cursor, ExpressionParser expressions) {
        this.cursor = cursor;
        this.expressions = expressions;
        this.start = cursor.position;
    }

    Expression quoted() {
        charactersStart = ++cursor.position;
        for (int next = current(); next != '"'; next = current()) {
            if (cursor.interpolations > 0 && atLineEnd() && cursor.liberties.take(Liberty.STRING)) {
                cursor.position = cursor.lineEnd(cursor.position);
            } else if (next == '\n' || next == '\r' || next == Cursor.END) {
                throw DiagnosticException.error(
                        "Unterminated string",
                        "This string has no closing quote on its line. For several lines, use \\n or a heredoc (<<EOT).",
                        cursor.range(start, cursor.position));
            }
            if (next == '\\') {
                escape();
            } else {
                scanOne();
            }
        }
        endCharacters();
        cursor.advance(1);
        return TemplateBuilder.build(cursor, pieces, cursor.rangeFrom(start));
    }

    private boolean atLineEnd() {
        return current() == '\n' || cursor.text.startsWith("\r\n", cursor.position);
    }

    Expression wholeText() {
        while (current() != Cursor.END) {
            scanOne();
        }
        endCharacters();
        return TemplateBuilder.build(cursor, pieces, cursor.range(0, cursor.position));
    }

    Expression heredoc() {
        boolean indented = cursor.text.startsWith("<<-", start);
        String marker = heredocMarker(start + (indented ? 3 : 2));
        charactersStart = cursor.position;
        while (!atClosingMarker(marker)) {
            if (current() == Cursor.END) {
                throw DiagnosticException.error(
                        "Unterminated heredoc",
                        "No line holds only the closing marker \"" + marker + "\".",
                        cursor.range(start, cursor.lineEnd(start)));
            }
            if (cursor.text.startsWith("\r\n", cursor.position)) {
                // A script must mean the same whichever line endings the file was saved with.
                cursor.position++;
            }
            scanOne();
        }
        cursor.position = cursor.text.indexOf(marker, cursor.position);
        cursor.advance(marker.length());
        return TemplateBuilder.build(cursor, indented ? HeredocIndent.remove(pieces) : pieces, cursor.rangeFrom(start));
    }

    private String heredocMarker(int markerStart) {
        int markerEnd = Identifiers.end(cursor.text, markerStart);
        int newline = cursor.charAt(markerEnd) == '\r' ? markerEnd + 1 : markerEnd;
        if (markerEnd == markerStart || cursor.charAt(newline) != '\n') {
            throw DiagnosticException.error(
                    "Invalid heredoc",
                    "A heredoc starts with \"<<\" or \"<<-\" and a bare word, such as <<EOT, with nothing after it on the line, not even a space.",
                    cursor.range(start, markerEnd));
        }
        cursor.position = newline + 1;
        return cursor.text.substring(markerStart, markerEnd);
    }

    private boolean atClosingMarker(String marker) {
        int position = cursor.position;
        return cursor.charAt(position - 1) == '\n'
                && cursor.text
                        .substring(position, cursor.lineEnd(position))
                        .strip()
                        .equals(marker);
    }

    private int current() {
        return cursor.charAt(cursor.position);
    }

    private void scanOne() {
        char character = cursor.text.charAt(cursor.position);
        if (character == '$' || character == '%') {
            int following = cursor.charAt(cursor.position + 1);
            if (following == '{' && !(character == '%' && isPlainPercent())) {
                sequence(character == '$');
                return;
            }
            if (following == character && cursor.charAt(cursor.position + 2) == '{') {
                characters.append(character).append('{');
                cursor.position += 3;
                return;
            }
        }
        characters.append(character);
        cursor.position++;
        if (character == '\n') {
            endCharacters();
        }
    }

    /** Templates had no directives at first, and so curl's or Apache's formats needed no escape. */
    private boolean isPlainPercent() {
        return cursor.liberties.allows(Liberty.PERCENT_BRACE)
                && !DIRECTIVE
                        .matcher(cursor.text)
                        .region(cursor.position, cursor.text.length())
                        .lookingAt()
                && cursor.liberties.take(Liberty.PERCENT_BRACE, cursor.position, cursor.position + 2);
    }

    private void escape() {
        int backslash = cursor.position;
        int selector = cursor.charAt(backslash + 1);
        int simple = "nrt\"\\".indexOf(selector);
        if (simple >= 0) {
            characters.append("\n\r\t\"\\".charAt(simple));
            cursor.position += 2;
            return;
        }
        Matcher older = OLDER_ESCAPE.matcher(cursor.text).region(backslash, cursor.text.length());
        if (older.lookingAt() && cursor.liberties.take(Liberty.STRING, backslash, older.end())) {
            characters.append(olderEscape(older.group().substring(1)));
            cursor.position = older.end();
            return;
        }
        if (selector != 'u' && selector != 'U') {
            throw DiagnosticException.error(
                    "Invalid escape sequence",
                    "A backslash must be followed by n, r, t, u, U, a quote or another backslash. For a backslash itself, write two.",
                    cursor.range(backslash, backslash + 1));
        }
        int digitCount = selector == 'u' ? 4 : 8;
        int end = Math.min(cursor.text.length(), backslash + 2 + digitCount);
        String digits = cursor.text.substring(backslash + 2, end);
        int codePoint = digits.length() == digitCount && digits.chars().allMatch(HexFormat::isHexDigit)
                ? HexFormat.fromHexDigits(digits)
                : -1;
        if (!Character.isValidCodePoint(codePoint) || Character.getType(codePoint) == Character.SURROGATE) {
            throw DiagnosticException.error(
                    "Invalid escape sequence",
                    "This escape needs the " + digitCount + " hexadecimal digits of a Unicode character.",
                    cursor.range(backslash, backslash + 2));
        }
        characters.appendCodePoint(codePoint);
        cursor.position = end;
    }

    private static char olderEscape(String code) {
        if (code.length() == 1) {
            return "\u0007\b\f\u000B".charAt("abfv".indexOf(code));
        }
        return (char) (code.startsWith("x") ? Integer.parseInt(code.substring(1), 16) : Integer.parseInt(code, 8));
    }

    private void endCharacters() {
        if (!characters.isEmpty()) {
            if (!pieces.isEmpty()) {
                cursor.countPart();
            }
            String text = characters.toString();
            pieces.add(new TemplatePiece.Characters(
                    stripNext ? Text.trimLeadingSpace(text) : text, cursor.range(charactersStart, cursor.position)));
            characters.setLength(0);
        }
        stripNext = false;
        charactersStart = cursor.position;
    }

    private void sequence(boolean interpolation) {
        endCharacters();
        int opening = cursor.position;
        cursor.advance(2);
        if (current() == '~') {
            cursor.advance(1);
            if (!pieces.isEmpty()
                    && pieces.getLast() instanceof TemplatePiece.Characters(String text, SourceRange range)) {
                pieces.set(pieces.size() - 1, new TemplatePiece.Characters(Text.trimTrailingSpace(text), range));
            }
        }
        cursor.interpolations++;
        try {
            pieces.add(cursor.nested(
                    false,
                    () -> interpolation
                            ? new TemplatePiece.Insertion(expressions.expression(), close(opening))
                            : directive(opening)));
        } finally {
            cursor.interpolations--;
        }
        charactersStart = cursor.position;
    }

    private TemplatePiece directive(int opening) {
        String summary = "Invalid template directive";
        String keyword = cursor.identifier(
                summary, "if, else, endif, for or endfor after \"%{\" (for the text itself, write \"%%{\")");
        return switch (keyword) {
            case "if" -> new TemplatePiece.If(expressions.expression(), close(opening));
            case "for" ->
                new TemplatePiece.For(
                        new CollectionParser(cursor, expressions::expression).loopHeader(), close(opening));
            case "else", "endif", "endfor" -> new TemplatePiece.Closer(keyword, close(opening));
            default ->
                throw DiagnosticException.error(
                        summary,
                        "The directives are if, else, endif, for and endfor. For the text \"%{\" itself, write \"%%{\"."
                                + Suggestions.didYouMean(keyword, DIRECTIVES),
                        cursor.rangeFrom(opening));
        };
    }

    private SourceRange close(int opening) {
        stripNext = cursor.accept("~}");
        if (!stripNext) {
            cursor.expect(
                    "}", "Unclosed template sequence", "\"}\" (to pass \"${...}\" on to a shell, write \"$${...}\")");
        }
        return cursor.rangeFrom(opening);
    }
}

package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The parsers' place in the text. There is no separate list of tokens, because what a character means depends on
 * whether it stands in a template. The methods that look for a token first pass over spaces and comments.
 */
final class Cursor {
    static final int END = -1;

    final String text;
    final Liberties liberties;
    private final Places places;
    private final Allowance allowance;

    /** The offset of the next character to read. */
    int position;

    /** How many interpolations the position is inside. */
    int interpolations;

    /** Where the last token ended. The position may be further on, past white space. */
    private int tokenEnd;

    private boolean newlinesMatter;
    private int depth;

    Cursor(String text, Places places, Allowance allowance, boolean newlinesMatter, Set<Liberty> allowed) {
        this.text = text;
        this.places = places;
        this.liberties = new Liberties(this, allowed);
        this.allowance = allowance;
        this.newlinesMatter = newlinesMatter;
    }

    int charAt(int offset) {
        return offset < text.length() ? text.charAt(offset) : END;
    }

    /** The first character of the next token. */
    int peek() {
        return charAt(start());
    }

    /** The offset of the next token. */
    int start() {
        while (true) {
            int character = charAt(position);
            if (character == ' '
                    || character == '\t'
                    || (character == '\n' && !newlinesMatter)
                    || (character == '\r' && charAt(position + 1) == '\n')) {
                position++;
            } else if (character == '#' || (character == '/' && charAt(position + 1) == '/')) {
                position = lineEnd(position);
            } else if (character == '/' && charAt(position + 1) == '*') {
                skipBlockComment();
            } else {
                return position;
            }
        }
    }

    private void skipBlockComment() {
        int opening = position;
        int closing = text.indexOf("*/", opening + 2);
        position = closing < 0 ? text.length() : closing + 2;
        if (closing < 0) {
            throw DiagnosticException.error(
                    "Unterminated comment", "This comment has no closing \"*/\".", range(opening, opening + 2));
        }
    }

    int lineEnd(int offset) {
        int newline = text.indexOf('\n', offset);
        return newline < 0 ? text.length() : newline;
    }

    void skipNewlines() {
        while (peek() == '\n') {
            position++;
        }
    }

    void advance(int length) {
        position += length;
        tokenEnd = position;
    }

    boolean at(String symbol) {
        return text.startsWith(symbol, start());
    }

    boolean accept(String symbol) {
        boolean found = at(symbol);
        if (found) {
            advance(symbol.length());
        }
        return found;
    }

    void expect(String symbol, String summary, String expectation) {
        if (!accept(symbol)) {
            throw unexpected(summary, expectation);
        }
    }

    /** The next token if it is an identifier, otherwise "". */
    String peekIdentifier() {
        return text.substring(start(), Identifiers.end(text, position));
    }

    boolean acceptKeyword(String keyword) {
        return peekIdentifier().equals(keyword) && accept(keyword);
    }

    String identifier(String summary, String expectation) {
        String name = peekIdentifier();
        if (name.isEmpty()) {
            throw unexpected(summary, expectation);
        }
        advance(name.length());
        return name;
    }

    /** Parses something one level further in. */
    <T> T nested(Supplier<T> parser) {
        return nested(newlinesMatter, parser);
    }

    /** Parses something one level further in, where a newline either ends an item or is only white space. */
    <T> T nested(boolean innerNewlinesMatter, Supplier<T> parser) {
        allowance.checkDepth(depth, places, position);
        boolean outer = newlinesMatter;
        newlinesMatter = innerNewlinesMatter;
        depth++;
        try {
            return parser.get();
        } finally {
            depth--;
            newlinesMatter = outer;
        }
    }

    void countPart() {
        allowance.countPart(places, position);
    }

    /** A cursor over text that was decoded from a place at this depth. */
    Cursor over(String decoded, SourceRange place) {
        Cursor inner = new Cursor(decoded, Places.allAt(place), allowance, false, Set.of());
        inner.depth = depth;
        return inner;
    }

    SourceRange range(int start, int end) {
        return places.range(start, end);
    }

    /** From {@code start} to the end of the last token. */
    SourceRange rangeFrom(int start) {
        return range(start, Math.max(start, tokenEnd));
    }

    /** An error at the next token. It names only punctuation, since a word might be an unquoted password. */
    DiagnosticException unexpected(String summary, String expectation) {
        int character = peek() == END ? END : text.codePointAt(position);
        int wordEnd = Identifiers.end(text, position);
        int end = character == END || character == '\n'
                ? position
                : Math.max(wordEnd, position + Character.charCount(character));
        String found = switch (character) {
            case END -> ", but the text ends here.";
            case '\n' -> ", but the line ends here.";
            case '\'', '`', 0x2018, 0x2019, 0x201C, 0x201D -> ". Strings are written in straight double quotes (\").";
            case ';' -> ". Semicolons are not used: put each argument on a line of its own.";
            case '$' -> ". \"${...}\" is for use inside strings; elsewhere, write the expression alone.";
            case '&', '|' ->
                ". The logical operators are \"&&\" and \"||\", between two operands on one line or in parentheses.";
            case '"' -> ", but found a string.";
            default -> {
                if (wordEnd > position || Character.isDigit(character)) {
                    yield ".";
                }
                yield character > ' ' && character < 0x7F
                        ? ", but found \"" + (char) character + "\"."
                        : String.format(
                                ", but found the character U+%04X, which is not part of the language.", character);
            }
        };
        int carriageReturn = character == '\n' && text.startsWith("\r", position - 1) ? 1 : 0;
        return DiagnosticException.error(
                summary, "Expected " + expectation + found, range(position - carriageReturn, end - carriageReturn));
    }
}

package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.syntax.Places;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Parses the first version of HCL, which has no expressions. The parser for Terraform's files cannot, since it gives a meaning
 * to <code>${</code> in a string.
 */
final class Hcl1Parser {
    private static final String INVALID = "Invalid syntax";
    private static final String WORD_ENDS = ",=[]{}\"#";
    private static final Pattern KEY = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*");
    private static final Pattern DECIMAL = Pattern.compile("-?(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d++)?");

    private final String text;
    private final Places places;
    private final Problems problems;
    private final Hcl1Strings strings;
    private final Allowance allowance = new Allowance(Limits.DEFAULT.nestingDepth());
    private int position;

    private Hcl1Parser(String file, String text, Problems problems) {
        this.text = text;
        this.places = Places.inFile(file, text);
        this.problems = problems;
        this.strings = new Hcl1Strings(text, places, problems);
    }

    /** What could be read. After a mistake that leaves the structure in doubt, it goes on behind the outermost block. */
    static Node.Body parse(String file, String text, Problems problems) {
        return new Hcl1Parser(file, text.replace("\r\n", "\n"), problems).file();
    }

    private Node.Body file() {
        List<Node.Entry> entries = new ArrayList<>();
        while (position < text.length()) {
            try {
                while (more()) {
                    entries.add(entry(0));
                }
            } catch (DiagnosticException e) {
                problems.addAll(e.diagnostics());
                int close = e instanceof LimitException ? -1 : text.indexOf("\n}", Math.max(0, position - 1));
                position = close < 0 ? text.length() : close + 2;
            }
        }
        return new Node.Body(entries, places.range(0, 0));
    }

    private Node.Entry entry(int depth) {
        Node.Entry entry = named(key(), depth, false);
        take(',');
        return entry;
    }

    private Node.Entry named(Node.Text key, int depth, boolean isLabel) {
        allowance.checkDepth(depth, places, position);
        if (!isLabel && take('=')) {
            return new Node.Entry(key.text(), value(depth), key.range());
        }
        if (at('{')) {
            return new Node.Entry(key.text(), body(depth), key.range());
        }
        if (!at('"') && !KEY.matcher(word()).matches()) {
            throw DiagnosticException.error(
                    INVALID, "A name is followed by = and a value, or by a block in braces.", key.range());
        }
        Node.Text label = key();
        try {
            return new Node.Entry(
                    key.text(), new Node.Body(List.of(named(label, depth + 1, true)), label.range()), key.range());
        } catch (DiagnosticException e) {
            // With no block after them the words were no labels, and the mistake is at the first of them.
            boolean noBlock = label.range().equals(e.diagnostics().getFirst().range());
            throw noBlock && !(e instanceof LimitException)
                    ? DiagnosticException.error(
                            INVALID, e.diagnostics().getFirst().detail(), key.range())
                    : e;
        }
    }

    private Node.Text key() {
        if (at('"')) {
            return advance(strings.quoted(position));
        }
        String word = word();
        SourceRange range = places.range(position, position + word.length());
        if (!KEY.matcher(word).matches()) {
            String detail = word.endsWith(":")
                    ? "A name is followed by =, not by a colon."
                    : at('}') ? "This brace closes nothing." : "The name of an option or of a block must come here.";
            throw DiagnosticException.error(INVALID, detail, range);
        }
        position += word.length();
        return new Node.Text(word, range);
    }

    private Node value(int depth) {
        allowance.checkDepth(depth, places, position);
        allowance.countPart(places, position);
        int previous = position;
        if (at('{')) {
            return body(depth);
        }
        if (at('[')) {
            return list(depth);
        }
        if (at('"')) {
            return advance(strings.quoted(position));
        }
        if (text.startsWith("<<", position)) {
            return advance(strings.heredoc(position));
        }
        String word = word();
        SourceRange range = places.range(position, position + word.length());
        Optional<Node> literal = literal(word, range);
        if (literal.isPresent()) {
            position += word.length();
            return literal.get();
        }
        if (word.isEmpty() || text.substring(previous, position).contains("\n")) {
            throw DiagnosticException.error(INVALID, "A value is missing here.", places.range(previous, previous));
        }
        // The word is not quoted in the message, since it may be a secret.
        problems.error(
                "Invalid value",
                "A string needs straight double quotes. This file has no expressions, references or null.",
                range);
        while (position < text.length() && "\n,]}".indexOf(text.charAt(position)) < 0) {
            position++;
        }
        return new Node.Broken(range);
    }

    private static Optional<Node> literal(String word, SourceRange range) {
        if (word.equals("true") || word.equals("false")) {
            return Optional.of(new Node.Bool(word.equals("true"), range));
        }
        return LooseTypes.integer(word)
                .map(BigDecimal::valueOf)
                .or(() -> DECIMAL.matcher(word).matches() ? Numbers.parse(word) : Optional.empty())
                .map(number -> new Node.Numeral(number, range));
    }

    private Node.Body body(int depth) {
        SourceRange open = places.range(position, position + 1);
        position++;
        List<Node.Entry> entries = new ArrayList<>();
        while (!take('}')) {
            if (!more()) {
                throw DiagnosticException.error(INVALID, "This brace is never closed.", open);
            }
            entries.add(entry(depth + 1));
        }
        return new Node.Body(entries, open);
    }

    private Node.Items list(int depth) {
        SourceRange open = places.range(position, position + 1);
        position++;
        List<Node> items = new ArrayList<>();
        while (!take(']')) {
            if (!more()) {
                throw DiagnosticException.error(INVALID, "This bracket is never closed.", open);
            }
            if (take(',')) {
                continue;
            }
            Node item = value(depth + 1);
            items.add(item);
            if (!at(',') && !at(']')) {
                throw DiagnosticException.error(
                        INVALID, "A comma or a closing bracket must follow this element.", item.range());
            }
        }
        return new Node.Items(items, open);
    }

    private Node.Text advance(Node.Text read) {
        position = read.range().end().offset();
        return read;
    }

    /** What comes before the next space, comment or punctuation. */
    private String word() {
        int end = position;
        while (end < text.length()
                && !isSpace(text.charAt(end))
                && WORD_ENDS.indexOf(text.charAt(end)) < 0
                && !text.startsWith("//", end)
                && !text.startsWith("/*", end)) {
            end++;
        }
        return text.substring(position, end);
    }

    private boolean take(char expected) {
        boolean found = at(expected);
        position += found ? 1 : 0;
        return found;
    }

    private boolean at(char expected) {
        return more() && text.charAt(position) == expected;
    }

    /** Steps over spaces and comments. */
    private boolean more() {
        while (position < text.length()) {
            if (isSpace(text.charAt(position))) {
                position++;
            } else if (text.startsWith("#", position) || text.startsWith("//", position)) {
                int end = text.indexOf('\n', position);
                position = end < 0 ? text.length() : end;
            } else if (text.startsWith("/*", position)) {
                int end = text.indexOf("*/", position + 2);
                if (end < 0) {
                    SourceRange open = places.range(position, position + 2);
                    position = text.length();
                    throw DiagnosticException.error(INVALID, "This comment is never closed.", open);
                }
                position = end + 2;
            } else {
                return true;
            }
        }
        return false;
    }

    /** Text copied from a web page has non-breaking spaces. */
    private static boolean isSpace(char character) {
        return Character.isWhitespace(character) || Character.isSpaceChar(character);
    }
}

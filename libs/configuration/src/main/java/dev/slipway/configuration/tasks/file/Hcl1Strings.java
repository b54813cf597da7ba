package dev.slipway.configuration.tasks.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Places;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads the quoted strings and heredocs of the first version of HCL. Each result's range ends where the reading did. */
final class Hcl1Strings {
    private static final Pattern ESCAPE =
            Pattern.compile("\\\\(?:([abfnrtv\\\\\"])|([0-3][0-7]{2})|x(\\p{XDigit}{2})|u(\\p{XDigit}{4})"
                    + "|U(00(?:0\\p{XDigit}|10)\\p{XDigit}{4}))");
    private static final String LETTERS = "abfnrtv\\\"";
    private static final String MEANINGS = "\007\b\f\n\r\t\013\\\"";
    private static final Pattern HEREDOC = Pattern.compile("<<(-?)([\\p{L}\\p{Nd}_]+)[ \\t]*\\n");

    private final String text;
    private final Places places;
    private final Problems problems;

    Hcl1Strings(String text, Places places, Problems problems) {
        this.text = text;
        this.places = places;
        this.problems = problems;
    }

    /** From <code>${</code> to its brace all is kept as it is: quotes, backslashes and line breaks too. */
    Node.Text quoted(int start) {
        // Octal and hexadecimal escapes spell bytes, not characters.
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int braces = 0;
        int position = start + 1;
        while (position < text.length() && (braces > 0 || text.charAt(position) != '\n')) {
            int character = text.codePointAt(position);
            if (braces == 0 && character == '"') {
                return new Node.Text(bytes.toString(UTF_8), places.range(start, position + 1));
            }
            if (braces == 0 && character == '\\') {
                position = escape(position, bytes);
            } else if (braces == 0 && text.startsWith("${", position)) {
                bytes.writeBytes("${".getBytes(UTF_8));
                braces = 1;
                position += 2;
            } else {
                if (braces > 0 && (character == '{' || character == '}')) {
                    braces += character == '{' ? 1 : -1;
                }
                bytes.writeBytes(Character.toString(character).getBytes(UTF_8));
                position += Character.charCount(character);
            }
        }
        throw DiagnosticException.error(
                "Unterminated string",
                braces > 0
                        ? "A ${ in this string has no closing brace. For the characters alone, write \\u0024{."
                        : "This string has no closing quote on its line. A heredoc can hold several lines.",
                places.range(start, start + 1));
    }

    private int escape(int position, ByteArrayOutputStream bytes) {
        Matcher escape = ESCAPE.matcher(text).region(position, text.length());
        if (!escape.lookingAt()) {
            problems.error(
                    "Invalid escape",
                    "Write a backslash twice in a string, as in \"^web\\\\.\".",
                    places.range(position, position + 1));
            return position + 1;
        }
        if (escape.group(1) != null) {
            bytes.write(MEANINGS.charAt(LETTERS.indexOf(escape.group(1))));
        } else if (escape.group(2) != null) {
            bytes.write(Integer.parseInt(escape.group(2), 8));
        } else if (escape.group(3) != null) {
            bytes.write(Integer.parseInt(escape.group(3), 16));
        } else {
            int point = Integer.parseInt(requireNonNullElse(escape.group(4), escape.group(5)), 16);
            bytes.writeBytes(Character.toString(point).getBytes(UTF_8));
        }
        return escape.end();
    }

    /** With a dash, the closing marker's indentation is taken off, provided that every line has it. */
    Node.Text heredoc(int start) {
        Matcher opening = HEREDOC.matcher(text).region(start, text.length());
        if (!opening.lookingAt()) {
            throw DiagnosticException.error(
                    "Invalid heredoc",
                    "A heredoc starts with << or <<-, a marker such as EOT, and the end of the line.",
                    places.range(start, start + 2));
        }
        Matcher closing = Pattern.compile(
                        "^([ \\t]*+)" + opening.group(2) + "[ \\t]*+$", Pattern.MULTILINE | Pattern.UNIX_LINES)
                .matcher(text);
        if (!closing.find(opening.end())) {
            throw DiagnosticException.error(
                    "Unterminated heredoc",
                    "No line has only the marker " + opening.group(2) + ".",
                    places.range(start, opening.end() - 1));
        }
        String indentation = closing.group(1);
        String content = text.substring(opening.end(), closing.end(1));
        if (!opening.group(1).isEmpty()) {
            List<String> lines = List.of(content.split("\n", -1));
            content = lines.stream().allMatch(line -> line.startsWith(indentation))
                    ? lines.stream()
                            .map(line -> line.substring(indentation.length()))
                            .collect(Collectors.joining("\n"))
                    : text.substring(opening.end(), closing.start());
        }
        return new Node.Text(content, places.range(start, closing.end()));
    }
}

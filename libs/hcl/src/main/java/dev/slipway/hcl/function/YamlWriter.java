package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Limits;
import dev.slipway.hcl.value.MappingValue;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.Numbers;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/**
 * {@code yamlencode}, byte for byte as Terraform writes it, because a change in user data replaces a machine.
 * SnakeYAML's emitter folds and escapes differently.
 */
final class YamlWriter {
    private static final int INDENT = 2;
    private static final int FOLD_COLUMN = 80;
    private static final int LONGEST_INLINE_KEY = 128;
    private static final String LINE_BREAKS = "\n\r\u0085\u2028\u2029";
    private static final String ESCAPED = "\0\u0007\b\t\n\u000b\f\r\u001b\"\\\u0085\u2028\u2029";
    private static final String ESCAPE_LETTERS = "0abtnvfre\"\\NLP";

    private final StringBuilder out = new StringBuilder();
    private final Limits limits;
    private int column;

    private YamlWriter(Limits limits) {
        this.limits = limits;
    }

    static Value encode(Arguments arguments) {
        Value value = arguments.get(0);
        YamlWriter writer = new YamlWriter(arguments.limits());
        writer.write(value, value.depth() == 0 ? INDENT : 0);
        writer.startLine(0);
        boolean unquotedScalar = value.depth() == 0 && !(value instanceof StringValue);
        return Value.of(writer.out + (unquotedScalar ? "...\n" : ""));
    }

    /** Writes a value from the current column, with any further lines at {@code indent}. */
    private void write(Value value, int indent) {
        switch (value) {
            case SequenceValue sequence when sequence.nestedSize() > 0 -> sequence(sequence, indent);
            case MappingValue mapping when mapping.nestedSize() > 0 -> mapping(mapping, indent);
            case StringValue string when suitsBlock(string.value()) -> block(string.value(), indent);
            case StringValue string -> quoted(string.value(), indent, true);
            case NumberValue number -> append(Numbers.text(number.value()));
            default -> append(ValueJson.encode(value));
        }
    }

    private void sequence(Value sequence, int indent) {
        for (Value element : sequence.elements()) {
            entry("- ", element, indent);
        }
    }

    private void entry(String indicator, Value value, int indent) {
        startLine(indent);
        append(indicator);
        write(value, indent + INDENT);
    }

    private void mapping(Value mapping, int indent) {
        mapping.attributes().forEach((key, value) -> {
            if (key.getBytes(StandardCharsets.UTF_8).length > LONGEST_INLINE_KEY
                    || key.chars().anyMatch(YamlWriter::isBreak)) {
                entry("? ", Value.of(key), indent);
                entry(": ", value, indent);
                return;
            }
            startLine(indent);
            quoted(key, indent, false);
            boolean nested = value.nestedSize() > 0;
            append(nested ? ":\n" : ": ");
            write(value, nested && value instanceof SequenceValue ? indent : indent + INDENT);
        });
    }

    private static boolean suitsBlock(String text) {
        return text.contains("\n")
                && !text.endsWith(" ")
                && text.codePoints().allMatch(YamlWriter::isPrintable)
                && LINE_BREAKS.chars().noneMatch(lineBreak -> text.contains(" " + (char) lineBreak));
    }

    private void block(String text, int indent) {
        int last = text.length() - 1;
        String indentation = text.charAt(0) == ' ' || isBreak(text.charAt(0)) ? String.valueOf(INDENT) : "";
        String chomping = !isBreak(text.charAt(last)) ? "-" : last == 0 || isBreak(text.charAt(last - 1)) ? "+" : "";
        append("|" + indentation + chomping + "\n");
        for (int i = 0; i <= last; i++) {
            if (column == 0 && !isBreak(text.charAt(i))) {
                startLine(indent);
            }
            append(text.charAt(i));
        }
    }

    private void quoted(String text, int indent, boolean mayFold) {
        append('"');
        // Terraform's emitter looks for a byte order mark at the start only, and then escapes every character.
        boolean escapeAll = text.startsWith("\uFEFF");
        for (int i = 0; i < text.length(); i = text.offsetByCodePoints(i, 1)) {
            int character = text.codePointAt(i);
            if (escapeAll || !isPrintable(character) || ESCAPED.indexOf(character) >= 0) {
                append(escape(character));
            } else if (character == ' '
                    && mayFold
                    && column > FOLD_COLUMN
                    && i > 0
                    && i < text.length() - 1
                    && text.charAt(i - 1) != ' ') {
                startLine(indent);
                append(text.charAt(i + 1) == ' ' ? "\\" : "");
            } else {
                append((char) character);
            }
        }
        append('"');
    }

    private static String escape(int character) {
        int known = ESCAPED.indexOf(character);
        if (known >= 0) {
            return "\\" + ESCAPE_LETTERS.charAt(known);
        }
        if (character <= 0xFF) {
            return String.format(Locale.ROOT, "\\x%02X", character);
        }
        return String.format(Locale.ROOT, character <= 0xFFFF ? "\\u%04X" : "\\U%08X", character);
    }

    private static boolean isPrintable(int character) {
        return character == '\n'
                || (character >= ' ' && character <= '~')
                || (character >= 0xA0 && character <= 0xFFFD && character != 0xFEFF);
    }

    private static boolean isBreak(int character) {
        return LINE_BREAKS.indexOf(character) >= 0;
    }

    /** Moves to a column: on this line if only indentation and indicators precede it, otherwise on the next. */
    private void startLine(int indent) {
        if (column > indent) {
            append('\n');
        }
        append(" ".repeat(indent - column));
    }

    private void append(String text) {
        for (int i = 0; i < text.length(); i++) {
            append(text.charAt(i));
        }
    }

    private void append(char character) {
        limits.checkStringLength(out.length() + 1L);
        out.append(character);
        column = isBreak(character) ? 0 : column + 1;
    }
}

package dev.slipway.configuration.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.value.Text;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes data as HCL that evaluates to that very data. */
final class Literals {
    static final String INDENT = "  ";

    private static final Pattern TEMPLATE_MARKER = Pattern.compile("(?<![$%])[$%]++\\{");
    private static final Set<String> KEYWORDS = Set.of("for", "null", "true", "false");

    private Literals() {}

    /** One line, or more, of {@code name = value} for each entry, in the order of the names. */
    static String assignments(Map<String, JsonNode> values, String indent) {
        StringBuilder out = new StringBuilder();
        new TreeMap<>(values).forEach((name, value) -> {
            write(value, indent, out.append(indent).append(name(name)).append(" = "));
            out.append('\n');
        });
        return out.toString();
    }

    /** What is no identifier is quoted, so that it is at worst a syntax error, and never code. */
    static String name(String name) {
        return Identifiers.isValid(name) ? name : quote(name);
    }

    static String quote(String text) {
        return TEMPLATE_MARKER
                .matcher(Text.quote(Text.normalize(text)))
                .replaceAll(marker -> Matcher.quoteReplacement(escape(marker.group())));
    }

    /** Doubling is the usual escape, but parsers disagree on a longer run such as three dollar signs and a brace. */
    private static String escape(String marker) {
        return marker.length() == 2
                ? marker.charAt(0) + marker
                : marker.chars().mapToObj("\\u%04x"::formatted).collect(Collectors.joining());
    }

    private static void write(JsonNode value, String indent, StringBuilder out) {
        if (value.isTextual()) {
            out.append(quote(value.textValue()));
        } else if (value.isArray()) {
            out.append('[');
            for (int i = 0; i < value.size(); i++) {
                write(value.get(i), indent, out.append(i == 0 ? "" : ", "));
            }
            out.append(']');
        } else if (value.isObject() && !value.isEmpty()) {
            String inner = indent + INDENT;
            out.append("{\n");
            value.propertyStream().sorted(Map.Entry.comparingByKey()).forEach(entry -> {
                write(
                        entry.getValue(),
                        inner,
                        out.append(inner).append(key(entry.getKey())).append(" = "));
                out.append('\n');
            });
            out.append(indent).append('}');
        } else {
            out.append(value.toString());
        }
    }

    /** Only ASCII goes bare, since versions of Unicode differ on what a letter is. */
    private static String key(String key) {
        return KEYWORDS.contains(key) || key.chars().anyMatch(unit -> unit > 0x7F) ? quote(key) : name(key);
    }
}

package dev.slipway.configuration.tasks.file;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.tasks.GoDuration;
import dev.slipway.hcl.diagnostic.Diagnostic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Converts values as freely as Consul-Terraform-Sync does. A value that does not convert gives nothing, and a diagnostic that
 * does not quote it.
 */
final class LooseTypes {
    private static final Pattern INTEGER = Pattern.compile("[+-]?(?:0[xX]\\p{XDigit}+|\\d+)");

    private final Problems problems;

    LooseTypes(Problems problems) {
        this.problems = problems;
    }

    /** Decimal, hexadecimal after {@code 0x}, or octal after {@code 0}. */
    static Optional<Long> integer(String text) {
        try {
            return INTEGER.matcher(text).matches() ? Optional.of(Long.decode(text)) : Optional.empty();
        } catch (NumberFormatException e) {
            return Optional.empty();
        }
    }

    static Optional<Boolean> bool(String text) {
        return switch (text) {
            case "1", "t", "T", "true", "True", "TRUE" -> Optional.of(true);
            case "", "0", "f", "F", "false", "False", "FALSE" -> Optional.of(false);
            default -> Optional.empty();
        };
    }

    /** A string in which a template is a mistake. */
    Optional<String> plain(String key, Node node) {
        return text(key, node).map(text -> {
            Template.refuse(text, problems);
            return text.text();
        });
    }

    Optional<Node.Text> text(String key, Node node) {
        return switch (single(node)) {
            case Node.Text text -> Optional.of(text);
            case Node.Numeral numeral ->
                Optional.of(new Node.Text(numeral.number().stripTrailingZeros().toPlainString(), node.range()));
            case Node.Bool bool -> {
                String digit = bool.value() ? "1" : "0";
                problems.add(Diagnostic.warning(
                        "Bool read as a digit",
                        "\"" + key + "\" takes a string, so this is \"" + digit + "\". For the word, write \""
                                + bool.value() + "\" in quotes.",
                        node.range()));
                yield Optional.of(new Node.Text(digit, node.range()));
            }
            default -> wrong(key, node, "a string");
        };
    }

    Optional<Boolean> flag(String key, Node node) {
        Optional<Boolean> flag = switch (single(node)) {
            case Node.Bool bool -> Optional.of(bool.value());
            case Node.Numeral numeral -> Optional.of(numeral.number().signum() != 0);
            case Node.Text text -> bool(text.text());
            default -> Optional.empty();
        };
        return flag.or(() -> wrong(key, node, "true or false"));
    }

    Optional<Long> whole(String key, Node node) {
        Optional<Long> whole = switch (single(node)) {
            case Node.Numeral numeral -> integer(numeral.number().toBigInteger().toString());
            case Node.Text text -> text.text().isEmpty() ? Optional.of(0L) : integer(text.text());
            case Node.Bool bool -> Optional.of(bool.value() ? 1L : 0L);
            default -> Optional.empty();
        };
        return whole.or(() -> wrong(key, node, "a whole number"));
    }

    Optional<Duration> duration(String key, Node node) {
        if (single(node) instanceof Node.Numeral) {
            Optional<Long> nanoseconds = whole(key, node);
            nanoseconds
                    .filter(count -> count != 0)
                    .ifPresent(count -> problems.add(Diagnostic.warning(
                            "Duration without a unit",
                            "This is " + count + " nanoseconds. For seconds, write \"" + count + "s\".",
                            node.range())));
            return nanoseconds.map(Duration::ofNanos);
        }
        if (!(single(node) instanceof Node.Text text)) {
            return wrong(key, node, "a duration such as \"5s\"");
        }
        try {
            return Optional.of(GoDuration.parse(text.text()));
        } catch (IllegalArgumentException e) {
            problems.error("Invalid value for \"" + key + "\"", String.valueOf(e.getMessage()), node.range());
            return Optional.empty();
        }
    }

    /** One value stands for a list of one, and an empty body for an empty list. */
    static List<Node> items(Node node) {
        if (node instanceof Node.Items list) {
            return list.items();
        }
        return node instanceof Node.Body body && body.entries().isEmpty() ? List.of() : List.of(node);
    }

    /** One body, or a list of them. */
    List<Node.Body> bodies(String key, Node node) {
        List<Node.Body> bodies = new ArrayList<>();
        for (Node item : node instanceof Node.Items list ? list.items() : List.of(node)) {
            if (item instanceof Node.Body body) {
                bodies.add(body);
            } else {
                refuse(key, item, "a block, in braces");
            }
        }
        return bodies;
    }

    private static Node single(Node node) {
        return node instanceof Node.Items list && list.items().size() == 1
                ? list.items().getFirst()
                : node;
    }

    private <T> Optional<T> wrong(String key, Node node, String expected) {
        refuse(key, node, expected);
        return Optional.empty();
    }

    private void refuse(String key, Node node, String expected) {
        if (!(single(node) instanceof Node.Broken)) {
            problems.error("Invalid value for \"" + key + "\"", "It must be " + expected + ".", node.range());
        }
    }
}

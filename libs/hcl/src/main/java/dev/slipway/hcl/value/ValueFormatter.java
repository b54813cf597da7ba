package dev.slipway.hcl.value;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Shows values to people, as Terraform does. Sensitive content never appears. */
public final class ValueFormatter {
    public static final String UNKNOWN = "(known after apply)";
    public static final String SENSITIVE = "(sensitive value)";

    private static final String INDENT = "  ";

    private final StringBuilder out = new StringBuilder();

    /** Whether to spell out what literal syntax cannot say, as in {@code toset([...])}. */
    private final boolean showTypes;

    private ValueFormatter(boolean showTypes) {
        this.showTypes = showTypes;
    }

    /** For instance {@code { name = "web", ports = [80, 443] }}. */
    public static String singleLine(Value value) {
        ValueFormatter formatter = new ValueFormatter(false);
        formatter.writeInline(value);
        return formatter.out.toString();
    }

    /** One element a line, as in a plan, with no final newline. */
    public static String multiLine(Value value) {
        return multiLine(value, 0);
    }

    /** Like {@link #multiLine(Value)}, with each line but the first moved right by {@code indent} spaces. */
    public static String multiLine(Value value, int indent) {
        ValueFormatter formatter = new ValueFormatter(false);
        formatter.write(value, " ".repeat(indent));
        return formatter.out.toString();
    }

    /** As {@code terraform console} and {@code terraform output} print a value, which shows its exact type. */
    public static String console(Value value) {
        ValueFormatter formatter = new ValueFormatter(true);
        formatter.write(value, "");
        return formatter.out.toString();
    }

    /** As {@code type()} prints a type in {@code terraform console}. */
    public static String console(Type type) {
        return console(type, "");
    }

    private static String console(Type type, String indent) {
        String inner = indent + "    ";
        return switch (type) {
            case Type.Primitive primitive -> Types.isDynamic(type) ? "dynamic" : type.toString();
            case Type.CollectionType collection -> {
                Type element = collection.element();
                yield conversion(type).substring("to".length())
                        + (element instanceof Type.Primitive || element instanceof Type.CollectionType
                                ? "(" + console(element, indent) + ")"
                                : lines("(", List.of(console(element, inner)), ")", indent));
            }
            case Type.TupleType tuple ->
                lines(
                        "tuple([",
                        tuple.elements().stream()
                                .map(part -> console(part, inner))
                                .toList(),
                        "])",
                        indent);
            case Type.ObjectType object ->
                lines(
                        "object({",
                        object.attributes().entrySet().stream()
                                .map(entry -> entry.getKey() + ": " + console(entry.getValue(), inner))
                                .toList(),
                        "})",
                        indent);
        };
    }

    private static String lines(String opening, List<String> items, String closing, String indent) {
        return items.stream()
                .map(item -> "\n" + indent + "    " + item + ",")
                .collect(Collectors.joining("", opening, (items.isEmpty() ? "" : "\n" + indent) + closing));
    }

    private void writeInline(Value value) {
        if (value.isSensitive()) {
            out.append(SENSITIVE);
            return;
        }
        switch (value) {
            case UnknownValue unknown -> out.append(UNKNOWN);
            case NullValue absent -> out.append(showTypes ? typedNull(absent.type()) : "null");
            case StringValue string -> out.append(Text.quote(string.value()));
            case NumberValue number -> out.append(Numbers.text(number.value()));
            case BoolValue bool -> out.append(bool.value());
            case SequenceValue sequence -> {
                out.append('[');
                for (int i = 0; i < sequence.elements().size(); i++) {
                    out.append(i == 0 ? "" : ", ");
                    writeInline(sequence.elements().get(i));
                }
                out.append(']');
            }
            case MappingValue mapping -> {
                String separator = "{ ";
                for (Map.Entry<String, Value> entry : mapping.attributes().entrySet()) {
                    out.append(separator).append(key(entry.getKey())).append(" = ");
                    writeInline(entry.getValue());
                    separator = ", ";
                }
                out.append(mapping.attributes().isEmpty() ? "{}" : " }");
            }
        }
    }

    private void write(Value value, String indent) {
        if (value instanceof StringValue string && !value.isSensitive() && suitsHeredoc(string.value())) {
            writeHeredoc(string.value(), indent);
            return;
        }
        if (value.isSensitive() || value.depth() == 0) {
            writeInline(value);
            return;
        }
        String conversion = showTypes ? conversion(value.type()) : "";
        out.append(conversion.isEmpty() ? "" : conversion + "(").append(value instanceof SequenceValue ? '[' : '{');
        String inner = indent + INDENT;
        if (value instanceof SequenceValue) {
            for (Value element : value.elements()) {
                out.append('\n').append(inner);
                write(element, inner);
                boolean heredoc =
                        element instanceof StringValue string && !element.isSensitive() && suitsHeredoc(string.value());
                out.append(heredoc && !showTypes ? "\n" + inner + "," : ",");
            }
        } else {
            value.attributes().forEach((name, element) -> {
                out.append('\n').append(inner);
                if (showTypes) {
                    write(Value.of(name), inner);
                } else {
                    out.append(key(name));
                }
                out.append(" = ");
                write(element, inner);
            });
        }
        out.append(value.nestedSize() == 0 ? "" : "\n" + indent);
        out.append(value instanceof SequenceValue ? ']' : '}').append(conversion.isEmpty() ? "" : ")");
    }

    /** Control characters stay escaped inside quotes, where they cannot act on the terminal. */
    private static boolean suitsHeredoc(String text) {
        return text.indexOf('\n') >= 0
                && text.chars().noneMatch(c -> Character.isISOControl(c) && c != '\n' && c != '\t');
    }

    private void writeHeredoc(String text, String indent) {
        List<String> lines = List.of(text.split("\n", -1));
        Set<String> taken = lines.stream().map(String::strip).collect(Collectors.toSet());
        String marker = "EOT";
        while (taken.contains(marker)) {
            marker += "_";
        }
        out.append(indent.isEmpty() ? "<<" : "<<-").append(marker);
        lines.forEach(line -> out.append('\n').append(indent).append(line));
        out.append('\n').append(indent).append(marker);
    }

    private static String key(String name) {
        boolean bare = !name.isEmpty()
                && Character.isLetter(name.charAt(0))
                && name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '-');
        return bare ? name : Text.quote(name);
    }

    private static String typedNull(Type type) {
        return switch (type) {
            case Type.Primitive primitive -> Types.isDynamic(type) ? "null" : "to" + primitive + "(null)";
            case Type.CollectionType collection ->
                conversion(type) + "(null) /* of "
                        + collection.element().friendlyName().replace("any type", "dynamic") + " */";
            default -> "null /* " + type.friendlyName() + " */";
        };
    }

    private static String conversion(Type type) {
        return switch (type) {
            case Type.ListType list -> "tolist";
            case Type.SetType set -> "toset";
            case Type.MapType map -> "tomap";
            default -> "";
        };
    }
}

package dev.slipway.hcl.function;

import dev.slipway.hcl.value.Steps;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * {@code csvdecode}: RFC 4180 text with a header line, as a list of objects. Terraform refuses stray and unclosed
 * quotes, and takes a lone carriage return as data; a forgiving library would quietly give other rows.
 */
final class Csv {
    private final Arguments arguments;
    private final String text;
    private int position;

    private Csv(Arguments arguments) {
        this.arguments = arguments;
        // With a final line break, every field has a character after it.
        this.text = (arguments.string(0) + "\n").replace("\r\n", "\n");
    }

    static Value decode(Arguments arguments) {
        return new Csv(arguments).table();
    }

    private Value table() {
        if (!findRecord()) {
            throw new FunctionException(0, "the header line is missing");
        }
        List<String> header = fields();
        Map<String, Type> columns = new HashMap<>();
        for (String name : header) {
            if (columns.put(name, Type.STRING) != null) {
                throw new FunctionException(0, "two columns are named " + arguments.quote(name));
            }
        }
        List<Value> rows = new ArrayList<>();
        while (findRecord()) {
            rows.add(row(header));
            arguments.context().spend(Steps.making(rows.getLast()) + (long) Steps.CONTAINER * header.size());
            arguments.limits().checkElements(rows.size());
            arguments.limits().checkTotals(rows.size() * (header.size() + 1L), 0);
        }
        return Value.list(Type.object(columns), rows);
    }

    private boolean findRecord() {
        while (text.startsWith("\n", position)) {
            position++;
        }
        return position < text.length();
    }

    private Value row(List<String> header) {
        int start = position;
        List<String> fields = fields();
        if (fields.size() != header.size()) {
            throw invalid(start, "the header has " + header.size() + " fields, but this line has " + fields.size());
        }
        Map<String, Value> row = new HashMap<>();
        for (int i = 0; i < header.size(); i++) {
            row.put(header.get(i), Value.of(fields.get(i)));
        }
        return Value.object(row);
    }

    private List<String> fields() {
        List<String> fields = new ArrayList<>();
        do {
            fields.add(text.charAt(position) == '"' ? quoted() : bare());
            arguments.limits().checkElements(fields.size());
            if (!atFieldEnd()) {
                throw invalid(position, "a field with a quote in it must be in quotes, with that quote doubled");
            }
        } while (text.charAt(position++) == ',');
        return fields;
    }

    private boolean atFieldEnd() {
        return text.charAt(position) == ',' || text.charAt(position) == '\n';
    }

    private String bare() {
        int start = position;
        while (!atFieldEnd() && text.charAt(position) != '"') {
            position++;
        }
        return text.substring(start, position);
    }

    private String quoted() {
        int opening = position;
        while (text.charAt(position) == '"') {
            position = text.indexOf('"', position + 1) + 1;
            if (position == 0) {
                throw invalid(opening, "a quote is never closed");
            }
        }
        return text.substring(opening + 1, position - 1).replace("\"\"", "\"");
    }

    private FunctionException invalid(int offset, String reason) {
        long line = 1
                + text.chars()
                        .limit(offset)
                        .filter(character -> character == '\n')
                        .count();
        return new FunctionException(0, "invalid CSV on line " + line + ": " + reason);
    }
}

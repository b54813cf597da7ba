package dev.slipway.cli.console;

import dev.slipway.cli.shell.Printable;
import dev.slipway.cli.shell.Shell;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import dev.slipway.hcl.value.ValueJson;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One line of JSON on standard output for each line of input, so that a program can pair them. */
record JsonReplies(Shell shell) implements Replies {
    @Override
    public void value(Value value) {
        print("{\"value\":" + ValueJson.encode(shown(value))
                + (value.isWhollyKnown() ? "" : ",\"unknown\":true")
                + (value.containsSensitive() ? ",\"sensitive\":true" : "")
                + "}");
    }

    @Override
    public void type(String description) {
        value(Value.of(description));
    }

    @Override
    public void errors(List<Diagnostic> errors) {
        String message = errors.stream().map(Diagnostic::toString).collect(Collectors.joining("\n"));
        print(ValueJson.encode(Value.object(Map.of("error", Value.of(message)))));
    }

    @Override
    public void nothing() {
        value(Value.nullValue());
    }

    private void print(String json) {
        shell.print(Printable.json(json) + "\n");
    }

    /** The value with words in place of each sensitive or unknown part. */
    private static Value shown(Value value) {
        if (value.isSensitive() || !value.isKnown()) {
            return Value.of(value.isSensitive() ? ValueFormatter.SENSITIVE : ValueFormatter.UNKNOWN);
        }
        if (value.isWhollyKnown() && !value.containsSensitive()) {
            return value;
        }
        if (value instanceof SequenceValue) {
            return Value.tuple(value.elements().stream().map(JsonReplies::shown).toList());
        }
        Map<String, Value> attributes = new HashMap<>(value.attributes());
        attributes.replaceAll((name, attribute) -> shown(attribute));
        return Value.object(attributes);
    }
}

package dev.slipway.cli.report;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Printable;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import dev.slipway.hcl.value.ValueJson;
import java.util.Map;
import java.util.TreeMap;

/** Outputs, as {@code terraform output} prints them. */
public final class OutputReport {
    private OutputReport() {}

    /** A line for each output, by name, with sensitive values left out. */
    public static String list(Map<String, OutputView> outputs) {
        StringBuilder text = new StringBuilder();
        new TreeMap<>(outputs)
                .forEach((name, output) -> text.append(Printable.line(name))
                        .append(" = ")
                        .append(output.sensitive() ? "<sensitive>" : value(output))
                        .append('\n'));
        return text.toString();
    }

    /** The value in the configuration language, even if it is sensitive. */
    public static String value(OutputView output) {
        return Printable.text(ValueFormatter.console(typed(output)));
    }

    /** A string, number or bool, with no quotes or escapes. */
    public static String raw(String name, OutputView output) {
        JsonNode value = output.value();
        if (value.isNull() || value.isContainerNode()) {
            throw new CommandException("-raw prints only strings, numbers and bools, and the output \"" + name
                    + "\" is " + (value.isNull() ? "null" : "a collection") + ". Use -json instead.");
        }
        return value.isNumber() ? value.decimalValue().stripTrailingZeros().toPlainString() : value.asText();
    }

    /** JSON alone cannot tell a list from a set or a tuple. */
    private static Value typed(OutputView output) {
        Value value = ValueJson.decode(output.value().toString());
        try {
            return Conversions.convert(value, ValueJson.decodeType(output.type().toString()));
        } catch (ConversionException | IllegalArgumentException unknownType) {
            return value;
        }
    }
}

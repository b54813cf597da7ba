package dev.slipway.configuration.tasks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.slipway.configuration.decoding.Constants;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueJson;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A task's {@code variables}, each of which is the text of an HCL value, or else a plain string. */
public final class TaskValues {
    private static final Pattern NOT_PLAIN_IN_HCL = Pattern.compile("\\\\.|[$%](?=\\{)");

    private TaskValues() {}

    /** In order of name. */
    public static Map<String, JsonNode> of(TaskSpec task) {
        Map<String, JsonNode> values = new TreeMap<>();
        if (task.variables() != null) {
            task.variables().forEach((name, text) -> values.put(name, value(text)));
        }
        return values;
    }

    /** The text that stands for a value. It is JSON, with escapes wherever HCL would read it otherwise. */
    public static String text(Value value) {
        return NOT_PLAIN_IN_HCL
                .matcher(ValueJson.encode(value))
                .replaceAll(found -> Matcher.quoteReplacement(
                        switch (found.group()) {
                            case "$" -> "\\u0024";
                            case "%" -> "\\u0025";
                            case "\\b" -> "\\u0008";
                            case "\\f" -> "\\u000c";
                            default -> found.group();
                        }));
    }

    private static JsonNode value(String text) {
        try {
            // A heredoc ends only at the end of a line.
            Value value = Constants.evaluate(
                    Parser.parseExpression("variables", text + "\n").orThrow());
            return Json.read(ValueJson.encode(value), JsonNode.class);
        } catch (DiagnosticException | UncheckedIOException notAValue) {
            return TextNode.valueOf(text);
        }
    }
}

package dev.slipway.hcl.cases;

import static java.util.stream.Collectors.joining;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.ListValue;
import dev.slipway.hcl.value.MapValue;
import dev.slipway.hcl.value.NullValue;
import dev.slipway.hcl.value.SequenceValue;
import dev.slipway.hcl.value.SetValue;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import dev.slipway.hcl.value.ValueFormatter;
import java.util.List;
import java.util.stream.Stream;

/** Writes what happened in the notation of the case files. */
public final class Outcomes {
    private Outcomes() {}

    public static List<String> ofExpression(String source) {
        try {
            return List.of("= " + show(Fixture.evaluate(source)));
        } catch (DiagnosticException e) {
            return e.diagnostics().stream().map(Outcomes::error).toList();
        }
    }

    /** An outline of what could be read, then the errors. */
    public static List<String> ofFile(String source) {
        ParseResult result = Parser.parseFile("case", source + "\n");
        return Stream.concat(
                        Stream.of("= " + outline(result.body())),
                        result.diagnostics().stream().map(Outcomes::error))
                .toList();
    }

    /** All that {@code tofu console} shows of a value, on one line. */
    private static String show(Value value) {
        if (value.isSensitive() || value.depth() == 0) {
            return value instanceof NullValue ? ValueFormatter.console(value) : value.toString();
        }
        String literal = value instanceof SequenceValue
                ? value.elements().stream().map(Outcomes::show).collect(joining(", ", "[", "]"))
                : value.attributes().entrySet().stream()
                        .map(entry -> Text.quote(entry.getKey()) + " = " + show(entry.getValue()))
                        .collect(joining(", ", "{", "}"));
        return switch (value) {
            case ListValue list -> "tolist(" + literal + ")";
            case SetValue set -> "toset(" + literal + ")";
            case MapValue map -> "tomap(" + literal + ")";
            default -> literal;
        };
    }

    private static String outline(Body body) {
        return Stream.concat(
                        body.attributes().stream().map(attribute -> attribute.name()),
                        body.blocks().stream().map(Outcomes::outline))
                .collect(joining(", ", "{", "}"));
    }

    private static String outline(Block block) {
        String labels =
                block.labels().stream().map(label -> Text.quote(label) + " ").collect(joining());
        return block.type() + " " + labels + outline(block.body());
    }

    private static String error(Diagnostic error) {
        return "! " + error.range().line() + ":" + error.range().column() + " " + error.summary() + "; "
                + error.detail().replace("\n", " ");
    }
}

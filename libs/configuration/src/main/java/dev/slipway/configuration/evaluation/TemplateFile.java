package dev.slipway.configuration.evaluation;

import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.legacy.OlderTemplates;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.eval.Scope;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The {@code template_file} data source. */
final class TemplateFile {
    private TemplateFile() {}

    /** Takes the arguments, and gives them with {@code rendered} and {@code id}, which are unknown while they are. */
    static Value read(Resource resource, Value arguments, Expressions expressions, Subject subject) {
        Value rendered = arguments.isWhollyKnown()
                ? render(resource, arguments, expressions, subject)
                : Value.unknown(Type.STRING);
        Map<String, Value> values = new HashMap<>(arguments.attributes());
        values.put("rendered", rendered.markSensitiveIf(arguments.containsSensitive()));
        values.put(
                "id",
                rendered.isKnown()
                        ? Value.of(HexFormat.of().formatHex(Sha256.of(rendered.asString())))
                        : Value.unknown(Type.STRING));
        return Value.object(values);
    }

    private static Value render(Resource resource, Value arguments, Expressions expressions, Subject subject) {
        Value template = arguments.attribute("template").orElseThrow();
        Value filename = arguments.attribute("filename").orElseThrow();
        if (template.isNull() == filename.isNull()) {
            throw DiagnosticException.error(
                    template.isNull() ? "Missing argument" : "Conflicting arguments",
                    "Set exactly one of template, filename.",
                    resource.range());
        }
        Argument given = resource.content()
                .argument(template.isNull() ? "filename" : "template")
                .orElseThrow();
        Value text = template.isNull()
                ? expressions.evaluate(fileCall(filename, given.range()), Scope.empty(), subject)
                : template;
        try {
            Expression parsed = OlderTemplates.parse("template", text.asString());
            Value result = expressions.evaluate(
                    parsed, Scope.of(variables(arguments.attribute("vars").orElseThrow())), subject);
            return expressions.convert(
                    new Argument("rendered", parsed, ""), result.isNull() ? Value.of("") : result, Type.STRING);
        } catch (DiagnosticException e) {
            Diagnostic cause = e.diagnostics().getFirst();
            boolean secret = text.isSensitive()
                    || arguments.attribute("vars").orElseThrow().isSensitive();
            throw DiagnosticException.error(
                    "Invalid template",
                    secret ? "The details may be sensitive: " + cause.summary() + "." : cause.toString(),
                    given.range());
        }
    }

    private static Expression fileCall(Value path, SourceRange range) {
        return new Expression.Call("file", List.of(new Expression.Literal(path, range)), false, range, range);
    }

    /** The provider's variables are never null. */
    private static Map<String, Value> variables(Value vars) {
        Map<String, Value> variables = new HashMap<>();
        if (!vars.isNull()) {
            vars.attributes()
                    .forEach((name, value) -> variables.put(
                            name, (value.isNull() ? Value.of("") : value).markSensitiveIf(vars.isSensitive())));
        }
        return variables;
    }
}

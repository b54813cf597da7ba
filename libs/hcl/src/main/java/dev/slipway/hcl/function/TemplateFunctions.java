package dev.slipway.hcl.function;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.value.LimitException;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.Map;

/** Functions that render templates. */
final class TemplateFunctions {
    private TemplateFunctions() {}

    static Builtin define(String name) {
        Parameter variables = Parameter.ANY.partlyKnown();
        return switch (name) {
            case "templatefile" ->
                Builtin.of(
                                Type.DYNAMIC,
                                // In Terraform even a secret that the file never uses marks the result.
                                arguments -> render(arguments, arguments.string(0), FileFunctions.readText(arguments))
                                        .markSensitiveIf(arguments.get(1).containsSensitive()),
                                Parameter.STRING,
                                variables)
                        .unforeseeable()
                        .trackingMarks();
            case "templatestring" ->
                Builtin.of(
                                Type.DYNAMIC,
                                arguments -> render(arguments, "<templatestring>", arguments.string(0)),
                                Parameter.STRING,
                                variables)
                        .unforeseeable()
                        .trackingMarks();
            default -> throw Functions.notInFamily(name);
        };
    }

    /** The variables keep their marks inside the template, so that what it derives from a secret is known to be one. */
    private static Value render(Arguments arguments, String name, String source) {
        Map<String, Value> variables = new HashMap<>();
        arguments.mapping(1).forEach((key, value) -> {
            if (!Identifiers.isValid(key)) {
                throw new FunctionException(1, arguments.quote(key) + " is not a valid name for a template's variable");
            }
            variables.put(key, value.markSensitiveIf(arguments.get(1).isSensitive()));
        });
        try {
            Value result = arguments.context().renderTemplate(name, source, variables);
            return result.markSensitiveIf(arguments.anyMarked());
        } catch (LimitException e) {
            throw arguments.get(0).isSensitive()
                    ? new LimitException(withoutPlace(e.diagnostics().getFirst()))
                    : e;
        } catch (DiagnosticException e) {
            Diagnostic cause = e.diagnostics().getFirst();
            boolean secretSource = arguments.get(0).isSensitive()
                    || (arguments.secret() && !arguments.get(1).containsSensitive());
            if (secretSource || arguments.get(1).isSensitive()) {
                throw new FunctionException(
                        "the template has an error, whose details may be sensitive: " + cause.summary());
            }
            throw new FunctionException(Text.trimTrailing(cause.toString(), character -> character == '.'));
        }
    }

    private static Diagnostic withoutPlace(Diagnostic diagnostic) {
        return Diagnostic.error(diagnostic.summary(), diagnostic.detail());
    }
}

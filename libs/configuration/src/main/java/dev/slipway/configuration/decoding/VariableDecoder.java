package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.eval.TypeExpressions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.Optional;
import java.util.Set;

/** Reads {@code variable} blocks. */
final class VariableDecoder {

    private static final Vocabulary VARIABLE = new Vocabulary(
            "a variable block",
            Set.of("type", "default", "description", "sensitive", "nullable", "ephemeral", "deprecated"),
            Set.of("validation"),
            Set.of("const"));

    private final Constants constants;
    private final Problems problems;

    VariableDecoder(Constants constants, Problems problems) {
        this.constants = constants;
        this.problems = problems;
    }

    Variable decode(String name, Block block) {
        Body body = block.body();
        VARIABLE.check(body, problems);
        Optional<Attribute> constraint = body.attribute("type");
        Type type = constraint
                .flatMap(given -> problems.attempt(() -> TypeExpressions.parse(given.expression())))
                .orElse(Type.DYNAMIC);
        boolean nullable = constants.flag(body, "nullable").orElse(true);
        boolean sensitive = constants.flag(body, "sensitive").orElse(false);
        boolean ephemeral = constants.flag(body, "ephemeral").orElse(false);
        return new Variable(
                name,
                type,
                constraint.isEmpty() || Types.isPrimitive(type),
                body.attribute("default")
                        .map(given -> defaultValue(given, type, nullable))
                        .orElse(null),
                constants.text(body, "description").orElse(null),
                sensitive || ephemeral,
                nullable,
                constants.text(body, "deprecated").orElse(null),
                block.headerRange());
    }

    private Value defaultValue(Attribute attribute, Type type, boolean nullable) {
        Value value = constants.value(attribute, type).orElseGet(() -> Value.unknown(type));
        if (value.isNull() && !nullable) {
            problems.error(
                    "Invalid default",
                    "The default cannot be null when nullable is false.",
                    attribute.expression().range());
            return Value.unknown(type);
        }
        return value;
    }
}

package dev.slipway.configuration.decoding;

import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.eval.TypeExpressions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Types;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads {@code variable} blocks. */
final class VariableDecoder {
    private static final Vocabulary VARIABLE = new Vocabulary(
            "a variable block",
            Set.of("type", "default", "description", "sensitive", "nullable"),
            Set.of("validation"),
            Set.of("ephemeral", "deprecated", "const"));
    private static final Vocabulary VALIDATION =
            new Vocabulary("a validation block", Set.of("condition", "error_message"), Set.of(), Set.of());
    private static final Set<String> RESERVED = Set.of(
            "source",
            "version",
            "providers",
            "count",
            "for_each",
            "depends_on",
            "lifecycle",
            "locals",
            "provider",
            "ignore_nested_deprecations",
            "_");

    private final Supplier<ReferenceChecker> checkers;
    private final Constants constants;
    private final Problems problems;

    VariableDecoder(Supplier<ReferenceChecker> checkers, Constants constants, Problems problems) {
        this.checkers = checkers;
        this.constants = constants;
        this.problems = problems;
    }

    Variable decode(String name, Block block) {
        Body body = block.body();
        VARIABLE.check(body, problems);
        if (RESERVED.contains(name)) {
            problems.error(
                    "Invalid variable name",
                    "The name \"" + name + "\" is reserved for its meaning in module blocks.",
                    block.headerRange());
        }
        Optional<Attribute> constraint = body.attribute("type");
        Type type = constraint.flatMap(given -> type(given.expression())).orElse(Type.DYNAMIC);
        boolean nullable = constants.flag(body, "nullable").orElse(true);
        List<Variable.Validation> validations = new ArrayList<>();
        body.blocksOfType("validation").forEach(rule -> validation(name, rule).ifPresent(validations::add));
        return new Variable(
                name,
                type,
                constraint.isEmpty() || Types.isPrimitive(type),
                body.attribute("default")
                        .map(given -> defaultValue(given, type, nullable))
                        .orElse(null),
                constants.text(body, "description").orElse(null),
                constants.flag(body, "sensitive").orElse(false),
                nullable,
                validations,
                block.headerRange());
    }

    private Optional<Type> type(Expression expression) {
        if (expression instanceof Expression.Literal(StringValue quoted, SourceRange range)) {
            String modern =
                    Set.of("list", "map").contains(quoted.value()) ? quoted.value() + "(string)" : quoted.value();
            problems.add(Unsupported.feature("A quoted type", "Write type = " + modern + ".", range));
            return Optional.empty();
        }
        return problems.attempt(() -> TypeExpressions.parse(expression));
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

    private Optional<Variable.Validation> validation(String name, Block block) {
        Labels.check(block, problems);
        VALIDATION.check(block.body(), problems);
        Optional<Attribute> condition = VALIDATION.require("condition", block, problems);
        Optional<Attribute> message = VALIDATION.require("error_message", block, problems);
        if (condition.isEmpty() || message.isEmpty()) {
            return Optional.empty();
        }
        if (References.in(condition.get().expression()).stream()
                .noneMatch(reference ->
                        reference.root().equals("var") && reference.name(0).equals(Optional.of(name)))) {
            problems.error(
                    "Invalid validation condition",
                    "The condition must refer to var." + name + ", the value that it tests.",
                    condition.get().expression().range());
            return Optional.empty();
        }
        ReferenceChecker references = checkers.get();
        return Optional.of(new Variable.Validation(
                references.argument(condition.get(), Site.MODULE),
                references.argument(message.get(), Site.MODULE),
                references.dependencies()));
    }
}

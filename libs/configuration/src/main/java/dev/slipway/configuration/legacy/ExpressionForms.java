package dev.slipway.configuration.legacy;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Operator;
import dev.slipway.hcl.syntax.Subexpressions;
import dev.slipway.hcl.value.BoolValue;
import dev.slipway.hcl.value.Value;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Finds the older forms inside the expressions of a directory. */
final class ExpressionForms {
    /** The blocks whose arguments are not evaluated, or only name things. */
    private static final Set<String> SKIPPED_BLOCKS = Set.of("terraform", "moved");

    private static final Set<Operator> ARITHMETIC =
            EnumSet.of(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY, Operator.DIVIDE, Operator.MODULO);

    private final Declared declared;
    private final Findings findings;
    private final FunctionForms functions;
    private final InstanceForms instances;

    /**
     * Where an expression stands.
     *
     * @param holder the path of the resource around it, if any
     * @param older whether 0.11 could have read the whole argument
     * @param mayFail whether it is inside {@code try} or {@code can}
     */
    private record Site(List<String> holder, boolean older, boolean mayFail) {}

    ExpressionForms(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
        this.functions = new FunctionForms(declared, findings);
        this.instances = new InstanceForms(declared, findings);
    }

    Body modernize(Body file) {
        return file.mapBlocks(block -> {
            if (SKIPPED_BLOCKS.contains(block.type())) {
                return block;
            }
            Body body = block.body();
            return block.withBody(
                    switch (block.type()) {
                        case "variable" -> body.mapBlocks(rule -> rule.withBody(modernize(rule.body(), List.of())));
                        case "output" ->
                            body.mapAttributes(
                                            given -> given.name().equals("type") ? given : modernize(given, List.of()))
                                    .mapBlocks(rule -> rule.withBody(modernize(rule.body(), List.of())));
                        case "resource", "data" -> modernize(body, Declared.path(block));
                        default -> modernize(body, List.of());
                    });
        });
    }

    Expression modernize(Expression template) {
        return modernize(template, new Site(List.of(), false, false));
    }

    private Body modernize(Body body, List<String> holder) {
        return body.mapAttributes(attribute -> modernize(attribute, holder))
                .mapBlocks(block -> block.withBody(modernize(block.body(), holder)));
    }

    private Attribute modernize(Attribute attribute, List<String> holder) {
        Expression expression = attribute.expression();
        // A count that names itself must stay a cycle.
        List<String> own = attribute.name().equals("count") ? List.of() : holder;
        return attribute.withExpression(modernize(expression, new Site(own, Dialect.isOlder(expression), false)));
    }

    private Expression modernize(Expression expression, Site site) {
        String function =
                expression instanceof Expression.Call call ? call.name().replace("core::", "") : "";
        if (function.equals("convert")) {
            // Its last argument is a type, in which list() and map() are modern.
            return expression;
        }
        Site inner = function.equals("try") || function.equals("can") ? new Site(site.holder(), false, true) : site;
        return switch (Subexpressions.replace(expression, part -> modernize(part, inner))) {
            case Expression.Call call -> functions.modernize(call, site.mayFail());
            case Expression.Traversal traversal when site.older() -> instance(traversal, site);
            case Expression.Operation operation when site.older() -> operation(operation);
            case Expression.Not not when site.older() -> Subexpressions.replace(not, this::asBool);
            case Expression.Conditional choice
            when site.older() ->
                new Expression.Conditional(
                        asBool(choice.condition()),
                        Snippets.isNumber(choice.whenFalse()) ? asNumber(choice.whenTrue()) : choice.whenTrue(),
                        Snippets.isNumber(choice.whenTrue()) ? asNumber(choice.whenFalse()) : choice.whenFalse(),
                        choice.range());
            case Expression other -> other;
        };
    }

    private Expression instance(Expression.Traversal traversal, Site site) {
        Expression modern = instances.modernize(traversal, site.holder());
        // Only a resource's own count comes back in parentheses, and it is still as it was written.
        return modern instanceof Expression.Parentheses ? modernize(modern, new Site(List.of(), true, false)) : modern;
    }

    private Expression operation(Expression.Operation operation) {
        Operator operator = operation.rest().getFirst().operator();
        if (ARITHMETIC.contains(operator)) {
            return Subexpressions.replace(operation, this::asNumber);
        }
        return operator == Operator.AND || operator == Operator.OR
                ? Subexpressions.replace(operation, this::asBool)
                : operation;
    }

    /** A variable of 0.11 held true as "1" and false as "0", so either spelling served for both purposes. */
    private Expression asNumber(Expression operand) {
        if (declared.defaultOf(operand).filter(BoolValue.class::isInstance).isEmpty()) {
            return operand;
        }
        SourceRange range = operand.range();
        findings.add(OlderForm.BOOL_AS_NUMBER, range, "Write (var.name ? 1 : 0) where a number is needed.");
        return new Expression.Conditional(
                Snippets.call("tostring", operand), Snippets.number(1, range), Snippets.number(0, range), range);
    }

    private Expression asBool(Expression operand) {
        if (declared.defaultOf(operand)
                .filter(Set.of(Value.of(0), Value.of(1))::contains)
                .isEmpty()) {
            return operand;
        }
        findings.add(
                OlderForm.NUMBER_AS_BOOL, operand.range(), "Give the variable true or false, or write var.name == 1.");
        return Snippets.call("tostring", operand);
    }
}

package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Subexpressions;
import java.util.Optional;
import java.util.Set;

/**
 * What Terraform 0.11 made of expressions that are errors today. In any other file they are plain mistakes, so this is
 * only for a directory that is known to be {@link Age#OLDER}.
 */
final class OlderMeanings {
    private final Declared declared;
    private final Findings findings;

    OlderMeanings(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
    }

    Body modernize(Body file) {
        return file.mapBlocks(block -> block.withBody(modernize(
                block.body(),
                Set.of("resource", "data").contains(block.type())
                        && block.body().attribute("count").isEmpty())));
    }

    private Body modernize(Body body, boolean single) {
        return body.mapAttributes(attribute -> attribute.withExpression(modernize(attribute.expression(), single)))
                .mapBlocks(block -> block.withBody(modernize(block.body(), single)));
    }

    private Expression modernize(Expression expression, boolean single) {
        return switch (Subexpressions.replace(expression, part -> modernize(part, single))) {
            case Expression.Traversal traversal
            when single && isCountIndex(traversal) -> {
                findings.add(OlderForm.INDEX_WITHOUT_COUNT, traversal.range(), "This block has no count. Write 0.");
                yield Snippets.number(0, traversal.range());
            }
            case Expression.Call call
            when !call.expandLast() && !call.arguments().isEmpty() -> firstNotEmpty(call);
            case Expression.Operation operation -> operation(operation);
            case Expression.Not not -> Subexpressions.replace(not, this::asBool);
            case Expression.Conditional choice ->
                new Expression.Conditional(
                        asBool(choice.condition()),
                        Snippets.isNumber(choice.whenFalse()) ? asNumber(choice.whenTrue()) : choice.whenTrue(),
                        Snippets.isNumber(choice.whenTrue()) ? asNumber(choice.whenFalse()) : choice.whenFalse(),
                        choice.range());
            case Expression other -> other;
        };
    }

    private static boolean isCountIndex(Expression expression) {
        return References.asReference(expression).map(Reference::toString).equals(Optional.of("count.index"));
    }

    /** These gave an empty result when every argument was empty, and modules relied on it. */
    private static Expression firstNotEmpty(Expression.Call call) {
        Expression arguments = new Expression.TupleConstructor(call.arguments(), call.range());
        return switch (call.name()) {
            case "coalesce" ->
                Snippets.fill("concat([for text in _ : text if text != null && text != \"\"], [\"\"])[0]", arguments);
            case "coalescelist" ->
                Snippets.fill("concat([for list in _ : list if length(list) > 0], [[]])[0]", arguments);
            default -> call;
        };
    }

    private Expression operation(Expression.Operation operation) {
        return switch (operation.rest().getFirst().operator()) {
            case ADD, SUBTRACT, MULTIPLY, DIVIDE, MODULO -> Subexpressions.replace(operation, this::asNumber);
            case AND, OR -> Subexpressions.replace(operation, this::asBool);
            case EQUAL, NOT_EQUAL, LESS, LESS_OR_EQUAL, GREATER, GREATER_OR_EQUAL -> operation;
        };
    }

    /** A variable held true as "1" and false as "0", so a caller could pass either spelling for either purpose. */
    private Expression asNumber(Expression operand) {
        return declared.isUntypedInput(operand)
                ? Snippets.fill("[_, 0, 1][_ == false ? 1 : _ == true ? 2 : 0]", operand)
                : operand;
    }

    private Expression asBool(Expression operand) {
        return declared.isUntypedInput(operand) ? Snippets.call("tostring", operand) : operand;
    }
}

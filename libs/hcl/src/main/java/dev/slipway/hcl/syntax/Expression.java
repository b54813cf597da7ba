package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression. Chains of operators and of traversal steps are flat lists, so a tree is only as deep as it nests. */
public sealed interface Expression {
    SourceRange range();

    /** A number, bool or null; a string with no interpolation; or a bare name used as an object's key. */
    record Literal(Value value, SourceRange range) implements Expression {}

    /** A name on its own, such as {@code var} in {@code var.region}, or a keyword such as {@code destroy}. */
    record Variable(String name, SourceRange range) implements Expression {}

    /** {@code source.name[key][*]...}, with at least one step. */
    record Traversal(Expression source, List<Step> steps, SourceRange range) implements Expression {}

    /** {@code name(arguments)}; {@code expandLast} stands for a final {@code ...}. The name may contain {@code ::}. */
    record Call(String name, List<Expression> arguments, boolean expandLast, SourceRange range, SourceRange nameRange)
            implements Expression {}

    /** {@code [a, b]} */
    record TupleConstructor(List<Expression> elements, SourceRange range) implements Expression {}

    /** {@code { key = value }} */
    record ObjectConstructor(List<Item> items, SourceRange range) implements Expression {}

    /** One entry of an {@link ObjectConstructor}. */
    record Item(Expression key, Expression value) {
        /** The one entry for what older files wrote as blocks of one name: an object, or a list if there are several. */
        public static Item ofBlocks(List<Item> sameKey) {
            Item first = sameKey.getFirst();
            List<Expression> objects = sameKey.stream().map(Item::value).toList();
            SourceRange range = first.value().range().to(objects.getLast().range());
            return objects.size() == 1 ? first : new Item(first.key(), new TupleConstructor(objects, range));
        }
    }

    /** {@code (inner)} */
    record Parentheses(Expression inner, SourceRange range) implements Expression {}

    /** {@code -operand} */
    record Negate(Expression operand, SourceRange range) implements Expression {}

    /** {@code !operand} */
    record Not(Expression operand, SourceRange range) implements Expression {}

    /** Binary operators of one precedence, applied from left to right. */
    record Operation(Expression first, List<Operand> rest, SourceRange range) implements Expression {}

    /** An operator and what stands on its right. */
    record Operand(Operator operator, Expression expression) {}

    /** {@code condition ? whenTrue : whenFalse}, and a template's {@code if} directive. */
    record Conditional(Expression condition, Expression whenTrue, Expression whenFalse, SourceRange range)
            implements Expression {}

    /** {@code [for k, v in collection : value if condition]}; with a {@code key}, the form that builds an object. */
    record For(
            @Nullable String keyName,
            String valueName,
            Expression collection,
            @Nullable Expression key,
            Expression value,
            @Nullable Expression condition,
            boolean grouped,
            SourceRange range)
            implements Expression {}

    /** Parts that are converted to strings and joined. */
    record Template(List<Expression> parts, SourceRange range) implements Expression {}

    /** A template that is one interpolation and nothing else, which yields the inner value unconverted. */
    record Interpolation(Expression inner, SourceRange range) implements Expression {}

    /** A template's {@code for} directive: the strings that {@code loop} yields, joined. */
    record TemplateFor(For loop, SourceRange range) implements Expression {}
}

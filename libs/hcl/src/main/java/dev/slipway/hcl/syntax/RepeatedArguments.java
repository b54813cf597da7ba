package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What the first version of HCL made of an argument that is set more than once. */
public final class RepeatedArguments {
    private RepeatedArguments() {}

    /** Whether the list has no brackets of its own, and stands for repetitions such as {@code a = {} a = {}}. */
    public static boolean areObjects(Expression.TupleConstructor list) {
        return !list.elements().isEmpty()
                && list.range()
                        .start()
                        .equals(list.elements().getFirst().range().start())
                && list.elements().stream().allMatch(Expression.ObjectConstructor.class::isInstance);
    }

    /** A reference or a call outside a string shows that the file is not that old. */
    static boolean mayJoin(Attribute first, Attribute later) {
        return Stream.of(first.expression(), later.expression())
                .noneMatch(value -> value instanceof Expression.Traversal || value instanceof Expression.Call);
    }

    /** Objects and lists add up to one list, as blocks would. Of any other values the last counts. */
    static Attribute join(List<Attribute> sameName) {
        if (sameName.size() == 1) {
            return sameName.getFirst();
        }
        List<Expression> elements = new ArrayList<>();
        for (Attribute attribute : sameName) {
            switch (attribute.expression()) {
                case Expression.ObjectConstructor object -> elements.add(object);
                case Expression.TupleConstructor list -> elements.addAll(list.elements());
                default -> {
                    return sameName.getLast();
                }
            }
        }
        Attribute first = sameName.getFirst();
        SourceRange range = first.expression().range().to(sameName.getLast().range());
        return first.withExpression(new Expression.TupleConstructor(List.copyOf(elements), range));
    }
}

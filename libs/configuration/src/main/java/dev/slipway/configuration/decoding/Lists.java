package dev.slipway.configuration.decoding;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Expression;
import java.util.List;

/** Reads the arguments that are lists of names, which are looked at and never evaluated. */
final class Lists {
    private Lists() {}

    /** The elements, or none and a diagnostic. */
    static List<Expression> elements(Attribute attribute, String example, Problems problems) {
        if (attribute.expression() instanceof Expression.TupleConstructor list) {
            return list.elements();
        }
        problems.error(
                "Invalid " + attribute.name(),
                attribute.name() + " takes a list of references written out, such as " + example + ".",
                attribute.expression().range());
        return List.of();
    }
}

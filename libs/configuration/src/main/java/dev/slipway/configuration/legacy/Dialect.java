package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Subexpressions;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells whether Terraform 0.11 could have read something. It allowed expressions only inside strings. */
final class Dialect {
    /** Bare words here are the first thing that a user modernises, and say nothing about the rest. */
    private static final Set<String> KEYWORD_ARGUMENTS =
            Set.of("type", "depends_on", "ignore_changes", "when", "on_failure", "provider", "providers");

    /** The blocks that came after 0.11, and so were never written as arguments. */
    static final Set<String> LATER_BLOCKS = Set.of(
            "dynamic",
            "_",
            "content",
            "validation",
            "precondition",
            "postcondition",
            "moved",
            "import",
            "removed",
            "check",
            "ephemeral",
            "action",
            "required_providers",
            "cloud",
            "provider_meta",
            "ready");

    /** A constraint with a part that no version after 0.11 meets, such as "~> 0.11.7" or "< 0.12". */
    private static final Pattern OLDER_VERSION = Pattern.compile(
            "(?:^|,)\\s*+(?:(?:~>|<=|=)?\\s*+0\\.(?:\\d|1[01])\\.\\d++|<\\s*+0\\.12(?:\\.0)?)\\s*+(?:,|$)");

    private Dialect() {}

    static boolean requiresOlderVersion(Body file) {
        return file.blocksOfType("terraform").stream()
                .flatMap(settings -> settings.body().attribute("required_version").stream())
                .flatMap(constraint -> Snippets.text(constraint.expression()).stream())
                .anyMatch(OLDER_VERSION.asPredicate());
    }

    static boolean isOlder(Body body) {
        for (Attribute attribute : body.attributes()) {
            if (attribute.name().equals("for_each")
                    || !(KEYWORD_ARGUMENTS.contains(attribute.name()) || isOlder(attribute.expression()))) {
                return false;
            }
        }
        for (Block block : body.blocks()) {
            // A provider may have an ordinary block with the name of a later one, such as "action".
            boolean later = Set.of("dynamic", "moved", "import", "removed").contains(block.type())
                    || (block.type().equals("resource") && block.labels().contains("terraform_data"));
            if (later || !isOlder(block.body())) {
                return false;
            }
        }
        return true;
    }

    static boolean isOlder(Expression expression) {
        return switch (expression) {
            case Expression.Literal literal -> !literal.value().isNull();
            case Expression.Negate negate -> negate.operand() instanceof Expression.Literal;
            case Expression.TupleConstructor tuple -> all(tuple, Dialect::isOlder);
            case Expression.ObjectConstructor object -> all(object, Dialect::isOlder);
            case Expression.Template template -> all(template, Dialect::fitsInterpolation);
            case Expression.Interpolation interpolation -> all(interpolation, Dialect::fitsInterpolation);
            default -> false;
        };
    }

    private static boolean fitsInterpolation(Expression expression) {
        return !(expression instanceof Expression.For
                        || expression instanceof Expression.TemplateFor
                        || expression instanceof Expression.TupleConstructor
                        || expression instanceof Expression.ObjectConstructor)
                && all(expression, Dialect::fitsInterpolation);
    }

    private static boolean all(Expression expression, Predicate<Expression> test) {
        for (Expression inner : Subexpressions.of(expression)) {
            if (!test.test(inner)) {
                return false;
            }
        }
        return true;
    }
}

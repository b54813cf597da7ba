package dev.slipway.configuration.legacy;

import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Step;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What a directory declares, as far as the meaning of an older form depends on it. */
final class Declared {
    /** What the text alone tells about a value. */
    enum Kind {
        LIST,
        OTHER,
        UNDECIDED
    }

    private static final Set<String> LIST_FUNCTIONS = Set.of(
            "chunklist",
            "coalescelist",
            "compact",
            "concat",
            "distinct",
            "flatten",
            "formatlist",
            "keys",
            "list",
            "matchkeys",
            "slice",
            "sort",
            "split",
            "tolist",
            "values");

    private static final Set<String> TEXT_ATTRIBUTES = Set.of("id", "arn", "name", "rendered");

    /** Local values may refer to each other in a circle, or in a chain longer than the stack. */
    private static final int LONGEST_CHAIN = 20;

    private final Map<List<String>, Body> resources = new HashMap<>();
    private final Map<String, Body> variables = new HashMap<>();
    private final Map<String, Expression> locals = new HashMap<>();
    private final Map<String, Kind> kindsOfLocals = new HashMap<>();

    Declared(List<Body> files) {
        files.stream().flatMap(file -> file.blocks().stream()).forEach(block -> {
            switch (block.type()) {
                case "resource", "data" -> resources.putIfAbsent(path(block), block.body());
                case "variable" -> variables.putIfAbsent(String.join(".", block.labels()), block.body());
                case "locals" ->
                    block.body().attributes().forEach(local -> locals.putIfAbsent(local.name(), local.expression()));
                default -> {}
            }
        });
    }

    /** The names by which an expression refers to a resource or data block. */
    static List<String> path(Block block) {
        return block.type().equals("data")
                ? Stream.concat(Stream.of("data"), block.labels().stream()).toList()
                : block.labels();
    }

    Optional<Body> resource(List<String> path) {
        return Optional.ofNullable(resources.get(path));
    }

    /** The default of the variable that the expression names, if that is written as a plain value. */
    Optional<Value> defaultOf(Expression expression) {
        return named("var", expression)
                .map(variables::get)
                .filter(variable -> typeOf(variable).orElse("string").equals("string"))
                .flatMap(variable -> variable.attribute("default"))
                .map(given -> given.expression() instanceof Expression.Literal literal ? literal.value() : null);
    }

    /** Whether the expression names a variable that takes whatever its caller passes. */
    boolean isUntypedInput(Expression expression) {
        return named("var", expression)
                .map(variables::get)
                .filter(variable -> typeOf(variable).isEmpty())
                .isPresent();
    }

    /** Whether the expression, or the local value that it names, is certainly {@code ["${list}"]}. */
    boolean isListInBrackets(Expression expression) {
        return Snippets.unwrapped(named("local", expression).map(locals::get).orElse(expression))
                        instanceof Expression.TupleConstructor tuple
                && tuple.elements().stream()
                        .anyMatch(
                                element -> element instanceof Expression.Interpolation && kindOf(element) == Kind.LIST);
    }

    Kind kindOf(Expression expression) {
        return kindOf(expression, 0);
    }

    private Kind kindOf(Expression expression, int depth) {
        if (depth > LONGEST_CHAIN) {
            return Kind.UNDECIDED;
        }
        return switch (Snippets.unwrapped(expression)) {
            case Expression.TupleConstructor tuple -> Kind.LIST;
            case Expression.For loop -> loop.key() == null ? Kind.LIST : Kind.OTHER;
            case Expression.Call call when LIST_FUNCTIONS.contains(call.name()) -> Kind.LIST;
            case Expression.Call call
            when call.name().equals("replace") && !call.arguments().isEmpty() ->
                kindOf(call.arguments().getFirst(), depth + 1) == Kind.LIST ? Kind.LIST : Kind.OTHER;
            case Expression.Conditional choice -> {
                Kind first = kindOf(choice.whenTrue(), depth + 1);
                yield first == Kind.UNDECIDED ? kindOf(choice.whenFalse(), depth + 1) : first;
            }
            case Expression.Traversal traversal -> kindOfTraversal(traversal, depth);
            // The other functions of 0.11, element() and lookup() among them, could not return a list.
            default -> Kind.OTHER;
        };
    }

    private Kind kindOfTraversal(Expression.Traversal traversal, int depth) {
        Step last = traversal.steps().getLast();
        if (last instanceof Step.Splat) {
            return Kind.LIST;
        }
        Optional<Body> variable = named("var", traversal).map(variables::get);
        if (variable.isPresent()) {
            return kindOfVariable(variable.get());
        }
        Optional<String> local = named("local", traversal).filter(locals::containsKey);
        if (local.isPresent()) {
            Kind kind = kindsOfLocals.putIfAbsent(local.get(), Kind.UNDECIDED);
            if (kind == null) {
                kind = kindOf(Objects.requireNonNull(locals.get(local.get())), depth + 1);
                kindsOfLocals.put(local.get(), kind);
            }
            return kind;
        }
        String root = References.asKeyword(traversal.source()).orElse("");
        boolean isText = Set.of("path", "count", "terraform").contains(root)
                || (!Set.of("module", "var", "local").contains(root)
                        && last instanceof Step.GetAttribute attribute
                        && TEXT_ATTRIBUTES.contains(attribute.name()));
        return isText ? Kind.OTHER : Kind.UNDECIDED;
    }

    private static Kind kindOfVariable(Body variable) {
        Optional<String> type = typeOf(variable);
        if (type.isPresent()) {
            return type.get().equals("list") ? Kind.LIST : type.get().equals("any") ? Kind.UNDECIDED : Kind.OTHER;
        }
        return variable.attribute("default")
                .map(given -> given.expression() instanceof Expression.TupleConstructor ? Kind.LIST : Kind.OTHER)
                .orElse(Kind.UNDECIDED);
    }

    /** The first word of the type constraint. */
    private static Optional<String> typeOf(Body variable) {
        return variable.attribute("type")
                .map(Attribute::expression)
                .map(type -> type instanceof Expression.Call call
                        ? call.name()
                        : References.asKeyword(type).orElse(""));
    }

    private static Optional<String> named(String root, Expression expression) {
        return References.asReference(Snippets.unwrapped(expression))
                .filter(reference ->
                        reference.root().equals(root) && reference.parts().size() == 1)
                .flatMap(reference -> reference.name(0));
    }
}

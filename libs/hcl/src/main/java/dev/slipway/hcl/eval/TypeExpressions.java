package dev.slipway.hcl.eval;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.ConversionException;
import dev.slipway.hcl.value.Conversions;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Type;
import dev.slipway.hcl.value.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads type constraints, such as {@code list(object({ port = optional(number, 22) }))}. */
public final class TypeExpressions {
    private static final List<String> KEYWORDS = List.of("string", "number", "bool", "any");
    private static final List<String> CONSTRUCTORS = List.of("list", "set", "map", "tuple", "object");

    private TypeExpressions() {}

    /** The type of a {@code type = ...} argument. Throws a {@link DiagnosticException} if it is not one. */
    public static Type parse(Expression expression) {
        // Terraform keeps these two shorthands, at the top level only.
        return switch (References.asKeyword(expression).orElse("")) {
            case "list" -> Type.list(Type.DYNAMIC);
            case "map" -> Type.map(Type.DYNAMIC);
            default -> type(expression);
        };
    }

    private static Type type(Expression expression) {
        return switch (expression) {
            case Expression.Variable keyword -> keyword(keyword);
            case Expression.Call call -> constructor(call);
            case Expression.Parentheses parentheses -> type(parentheses.inner());
            case Expression.Literal(StringValue quoted, SourceRange range) ->
                throw invalid("A type is written without quotes, as in string or list(string).", range);
            default ->
                throw invalid(
                        "A type is a keyword such as string, or a constructor such as list(string).",
                        expression.range());
        };
    }

    private static Type keyword(Expression.Variable keyword) {
        String name = keyword.name();
        return switch (name) {
            case "string" -> Type.STRING;
            case "number" -> Type.NUMBER;
            case "bool" -> Type.BOOL;
            case "any" -> Type.DYNAMIC;
            case "boolean" -> throw invalid("\"boolean\" is not a type. Did you mean \"bool\"?", keyword.range());
            default ->
                throw invalid(
                        CONSTRUCTORS.contains(name)
                                ? "\"" + name + "\" needs the type of its contents in parentheses."
                                : "\"" + name + "\" is not a type." + Suggestions.didYouMean(name, KEYWORDS),
                        keyword.range());
        };
    }

    private static Type constructor(Expression.Call call) {
        String name = call.name();
        if (!CONSTRUCTORS.contains(name)) {
            throw invalid(
                    name.equals("optional")
                            ? "optional() can only be the type of an object's attribute."
                            : "\"" + name + "\" is not a type constructor."
                                    + Suggestions.didYouMean(name, CONSTRUCTORS),
                    call.nameRange());
        }
        if (call.arguments().size() != 1 || call.expandLast()) {
            throw invalid("\"" + name + "\" takes one argument, the type of its contents.", call.range());
        }
        Expression argument = call.arguments().getFirst();
        return switch (name) {
            case "list" -> Type.list(type(argument));
            case "set" -> Type.set(type(argument));
            case "map" -> Type.map(type(argument));
            case "tuple" -> tuple(argument);
            default -> object(argument);
        };
    }

    private static Type tuple(Expression argument) {
        if (!(argument instanceof Expression.TupleConstructor tuple)) {
            throw invalid("\"tuple\" takes a list of types, as in tuple([string, number]).", argument.range());
        }
        return Type.tuple(tuple.elements().stream().map(TypeExpressions::type).toList());
    }

    private static Type object(Expression argument) {
        if (!(argument instanceof Expression.ObjectConstructor object)) {
            throw invalid("\"object\" takes names and types, as in object({ name = string }).", argument.range());
        }
        Map<String, Type> attributes = new LinkedHashMap<>();
        Set<String> optional = new HashSet<>();
        Map<String, Value> defaults = new HashMap<>();
        for (Expression.Item item : object.items()) {
            if (!(item.key() instanceof Expression.Literal(StringValue key, SourceRange range))
                    || attributes.containsKey(key.value())) {
                throw invalid(
                        "Each attribute needs a plain name that no other has.",
                        item.key().range());
            }
            if (!(item.value() instanceof Expression.Call call) || !call.name().equals("optional")) {
                attributes.put(key.value(), type(item.value()));
                continue;
            }
            if (call.arguments().isEmpty() || call.arguments().size() > 2) {
                throw invalid("optional() takes a type, and perhaps a default value.", call.range());
            }
            Type type = type(call.arguments().getFirst());
            attributes.put(key.value(), type);
            optional.add(key.value());
            if (call.arguments().size() == 2) {
                defaults.put(key.value(), defaultValue(call.arguments().getLast(), type));
            }
        }
        return new Type.ObjectType(attributes, optional, defaults);
    }

    private static Value defaultValue(Expression expression, Type type) {
        if (!References.callsIn(expression).isEmpty()
                || !References.in(expression).isEmpty()) {
            throw invalid("A default cannot use variables or functions.", expression.range());
        }
        try {
            return Conversions.convert(new Evaluator(Environment.pure()).evaluate(expression, Scope.empty()), type);
        } catch (ConversionException e) {
            throw DiagnosticException.error(
                    "Invalid default value for optional attribute",
                    "The default does not fit the attribute's type: " + e.getMessage() + ".",
                    expression.range());
        }
    }

    private static DiagnosticException invalid(String detail, SourceRange range) {
        return DiagnosticException.error("Invalid type specification", detail, range);
    }
}

package dev.slipway.hcl.json;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Parser;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Turns the JSON value of an argument into an expression, and throws at the first mistake. */
final class JsonExpressions {
    private final BodyShape shape;
    private final Allowance allowance;

    JsonExpressions(BodyShape shape, Allowance allowance) {
        this.shape = shape;
        this.allowance = allowance;
    }

    Expression read(Json json, Reading reading) {
        return switch (json) {
            case Json.Scalar scalar -> new Expression.Literal(scalar.value(), scalar.range());
            case Json.Text text -> text(text, reading);
            case Json.Members object -> object(object, reading);
            case Json.Elements array -> {
                List<Expression> elements = new ArrayList<>(array.elements().size());
                for (Json element : array.elements()) {
                    elements.add(read(element, reading));
                }
                yield new Expression.TupleConstructor(List.copyOf(elements), array.range());
            }
        };
    }

    private Expression text(Json.Text string, Reading reading) {
        String text = string.text();
        // A star is no expression, but it is how older files ignore all changes.
        if (reading == Reading.EXPRESSION && !text.equals("*")) {
            return Parser.parseExpression(text, string.places(), allowance).orThrow();
        }
        if (reading == Reading.TEMPLATE && (text.contains("${") || text.contains("%{"))) {
            return Parser.parseTemplate(text, string.places(), allowance).orThrow();
        }
        return new Expression.Literal(Value.of(text), string.range());
    }

    private Expression object(Json.Members object, Reading reading) {
        List<Expression.Item> items = new ArrayList<>();
        Map<Value, SourceRange> keys = new HashMap<>();
        for (Json.Member member : object.members()) {
            Expression key = text(member.name(), reading);
            if (key instanceof Expression.Variable word) {
                key = new Expression.Literal(Value.of(word.name()), word.range());
            }
            SourceRange earlier =
                    key instanceof Expression.Literal name ? keys.putIfAbsent(name.value(), name.range()) : null;
            if (earlier != null) {
                throw DiagnosticException.error(
                        "Duplicate object attribute",
                        "This object already has that property, on line " + earlier.line() + ".",
                        key.range());
            }
            Reading inner = shape.readingOfProperty(member.name().text()).orElse(reading);
            items.add(new Expression.Item(key, read(member.value(), inner)));
        }
        return new Expression.ObjectConstructor(List.copyOf(items), object.range());
    }
}

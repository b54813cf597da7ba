package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Text;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Parses expressions by recursive descent, and throws at the first mistake. */
final class ExpressionParser {
    private static final List<Operator> OPERATORS = List.of(Operator.values());

    private final Cursor cursor;
    private final CollectionParser collections;
    private final NumberScanner numbers;

    ExpressionParser(Cursor cursor) {
        this.cursor = cursor;
        this.collections = new CollectionParser(cursor, this::expression);
        this.numbers = new NumberScanner(cursor);
    }

    Expression expression() {
        Expression condition = operation(0);
        if (!cursor.accept("?")) {
            return condition;
        }
        return cursor.nested(() -> {
            Expression whenTrue = expression();
            cursor.expect(":", "Missing false expression in conditional", "\":\" and the result for a false condition");
            Expression whenFalse = expression();
            return new Expression.Conditional(
                    condition, whenTrue, whenFalse, condition.range().to(whenFalse.range()));
        });
    }

    /** Parses operands joined by operators that bind tighter than {@code floor}. */
    private Expression operation(int floor) {
        Expression left = traversal();
        Operator operator = peekOperator();
        while (operator != null && operator.precedence() > floor) {
            int precedence = operator.precedence();
            List<Expression.Operand> rest = new ArrayList<>();
            while (operator != null && operator.precedence() == precedence) {
                cursor.advance(operator.symbol().length());
                rest.add(new Expression.Operand(operator, operation(precedence)));
                operator = peekOperator();
            }
            left = new Expression.Operation(
                    left,
                    List.copyOf(rest),
                    left.range().to(rest.getLast().expression().range()));
        }
        return left;
    }

    private @Nullable Operator peekOperator() {
        int start = cursor.start();
        Operator longest = null;
        for (Operator operator : OPERATORS) {
            if (cursor.text.startsWith(operator.symbol(), start)
                    && (longest == null
                            || operator.symbol().length() > longest.symbol().length())) {
                longest = operator;
            }
        }
        return longest;
    }

    private Expression traversal() {
        Expression source = term();
        List<Step> steps = steps();
        return steps.isEmpty()
                ? source
                : new Expression.Traversal(
                        source, steps, source.range().to(steps.getLast().range()));
    }

    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        while (true) {
            int start = cursor.start();
            if (acceptDot()) {
                steps.add(cursor.accept("*") ? attributeSplat(start) : afterDot(start));
            } else if (cursor.accept("[")) {
                cursor.countPart();
                Optional<Expression> key = cursor.nested(false, this::indexKey);
                steps.add(
                        key.isPresent()
                                ? new Step.Index(key.get(), cursor.rangeFrom(start))
                                : new Step.Splat(cursor.nested(this::steps), cursor.rangeFrom(start)));
            } else {
                return List.copyOf(steps);
            }
        }
    }

    private boolean acceptDot() {
        return !cursor.at("...") && cursor.accept(".");
    }

    /** Empty for the star of a splat. */
    private Optional<Expression> indexKey() {
        Optional<Expression> key = cursor.accept("*") ? Optional.empty() : Optional.of(expression());
        cursor.expect("]", "Missing close bracket on index", "\"]\"");
        return key;
    }

    /** The older splat takes in only the dotted steps after it; a bracketed index applies to its whole result. */
    private Step attributeSplat(int start) {
        cursor.countPart();
        List<Step> each = new ArrayList<>();
        for (int dot = cursor.start(); acceptDot(); dot = cursor.start()) {
            if (cursor.at("*")) {
                throw cursor.unexpected(
                        "Nested splat expression not allowed", "an attribute name, since only \"[*]\" splats can nest");
            }
            each.add(afterDot(dot));
        }
        return new Step.Splat(List.copyOf(each), cursor.rangeFrom(start));
    }

    private Step afterDot(int dot) {
        cursor.countPart();
        if (!NumberScanner.isDigit(cursor.peek())) {
            String name = cursor.identifier("Invalid attribute name", "an attribute name after the dot");
            return new Step.GetAttribute(Text.normalize(name), cursor.rangeFrom(dot));
        }
        return new Step.Index(numbers.index(), cursor.rangeFrom(dot));
    }

    private Expression term() {
        cursor.countPart();
        int start = cursor.start();
        int first = cursor.peek();
        if (numbers.atNumber()) {
            return numbers.number();
        }
        if (EscapedQuotes.startAt(cursor)) {
            return EscapedQuotes.string(cursor);
        }
        if (cursor.at("<<")) {
            return new TemplateScanner(cursor, this).heredoc();
        }
        return switch (first) {
            case '"' -> new TemplateScanner(cursor, this).quoted();
            case '[' -> collections.tuple();
            case '{' -> collections.object();
            case '(' -> {
                cursor.advance(1);
                yield cursor.nested(false, () -> {
                    Expression inner = expression();
                    cursor.expect(")", "Unbalanced parentheses", "\")\"");
                    return new Expression.Parentheses(inner, cursor.rangeFrom(start));
                });
            }
            case '-', '!' -> {
                cursor.advance(1);
                Expression operand = cursor.nested(this::traversal);
                yield first == '-'
                        ? new Expression.Negate(operand, cursor.rangeFrom(start))
                        : new Expression.Not(operand, cursor.rangeFrom(start));
            }
            default -> named(start);
        };
    }

    private Expression named(int start) {
        StringBuilder qualified = new StringBuilder(cursor.identifier("Invalid expression", "an expression"));
        while (cursor.accept("::")) {
            qualified.append("::").append(cursor.identifier("Missing function name", "a name after \"::\""));
        }
        String name = qualified.toString();
        SourceRange range = cursor.rangeFrom(start);
        if (cursor.at("(") || name.contains("::")) {
            cursor.expect("(", "Missing open parenthesis", "\"(\" after the function's name");
            return cursor.nested(false, () -> call(name, start, range));
        }
        return switch (name) {
            case "true", "false" -> new Expression.Literal(Value.of(name.equals("true")), range);
            case "null" -> new Expression.Literal(Value.nullValue(), range);
            default -> new Expression.Variable(name, range);
        };
    }

    private Expression call(String name, int start, SourceRange nameRange) {
        cursor.countPart();
        List<Expression> arguments = new ArrayList<>();
        boolean expandLast = false;
        while (!expandLast && !cursor.accept(")")) {
            arguments.add(expression());
            expandLast = cursor.accept("...");
            if (expandLast) {
                cursor.expect(
                        ")", "Missing closing parenthesis", "\")\", since only the last argument can be expanded");
            } else if (!cursor.at(")")) {
                cursor.expect(
                        ",",
                        "Missing argument separator",
                        "a comma, or \")\" to end the call of \"" + name + "\" on line " + nameRange.line());
            }
        }
        return new Expression.Call(name, List.copyOf(arguments), expandLast, cursor.rangeFrom(start), nameRange);
    }
}

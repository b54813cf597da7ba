package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses what stands in square brackets or braces: tuples, objects and {@code for} expressions. */
final class CollectionParser {
    private static final String INVALID_FOR = "Invalid 'for' expression";

    /** The {@code k, v in collection} after a {@code for}, in an expression or in a template. */
    record LoopHeader(@Nullable String keyName, String valueName, Expression collection) {}

    private final Cursor cursor;
    private final Liberties liberties;
    private final Supplier<Expression> expressions;

    CollectionParser(Cursor cursor, Supplier<Expression> expressions) {
        this.cursor = cursor;
        this.liberties = cursor.liberties;
        this.expressions = expressions;
    }

    Expression tuple() {
        int start = cursor.position;
        cursor.advance(1);
        return cursor.nested(false, () -> cursor.acceptKeyword("for") ? loop(start, false) : elements(start));
    }

    Expression object() {
        int start = cursor.position;
        cursor.advance(1);
        boolean isLoop = cursor.nested(false, () -> !atKeyNamedFor() && cursor.acceptKeyword("for"));
        return cursor.nested(!isLoop, () -> isLoop ? loop(start, true) : items(start));
    }

    private boolean atKeyNamedFor() {
        return cursor.peekIdentifier().equals("for") && liberties.isKey("for") && liberties.take(Liberty.BARE_KEY);
    }

    private Expression elements(int start) {
        List<Expression> elements = new ArrayList<>();
        for (liberties.skipSeparators(); !cursor.accept("]"); liberties.skipSeparators()) {
            elements.add(expressions.get());
            if (!cursor.at("]") && !cursor.accept(",")) {
                throw cursor.unexpected(
                        "Missing item separator",
                        "a comma, or \"]\" to close the \"[\" on line "
                                + cursor.rangeFrom(start).line());
            }
        }
        return new Expression.TupleConstructor(List.copyOf(elements), cursor.rangeFrom(start));
    }

    private Expression items(int start) {
        List<Expression.Item> items = new ArrayList<>();
        Map<Value, List<Expression.Item>> blocks = new LinkedHashMap<>();
        for (liberties.skipSeparators(); !cursor.accept("}"); liberties.skipSeparators()) {
            if (cursor.peek() == Cursor.END) {
                throw DiagnosticException.error(
                        "Unterminated object", "This object has no closing \"}\".", cursor.range(start, start + 1));
            }
            Expression key = key();
            liberties.breakInHeader();
            if (key instanceof Expression.Literal name && atBlock() && liberties.take(Liberty.BLOCK_IN_OBJECT)) {
                blocks.computeIfAbsent(name.value(), absent -> new ArrayList<>())
                        .add(new Expression.Item(key, block()));
            } else {
                if (!cursor.accept(":")) {
                    cursor.expect("=", "Missing key/value separator", "\"=\" after the key");
                }
                liberties.breakBeforeValue();
                items.add(new Expression.Item(key, expressions.get()));
            }
            if (!cursor.at("}") && !cursor.at("\n") && !(liberties.atName() && liberties.take(Liberty.SHARED_LINE))) {
                cursor.expect(",", "Missing attribute separator", "a comma, a newline or \"}\"");
            }
        }
        blocks.values().forEach(sameKey -> items.add(Expression.Item.ofBlocks(sameKey)));
        return new Expression.ObjectConstructor(List.copyOf(items), cursor.rangeFrom(start));
    }

    private boolean atBlock() {
        return cursor.at("{") || liberties.atName();
    }

    /** What follows the key in {@code key "label" { ... }}. Each label is the key of one more object. */
    private Expression block() {
        if (cursor.at("{")) {
            return object();
        }
        int start = cursor.start();
        Expression label = key();
        liberties.breakInHeader();
        if (!atBlock()) {
            throw cursor.unexpected("Missing key/value separator", "\"=\" after the key");
        }
        Expression.Item only = new Expression.Item(label, cursor.nested(this::block));
        return new Expression.ObjectConstructor(List.of(only), cursor.rangeFrom(start));
    }

    /** A bare word is the key itself, even if it is {@code null}. */
    private Expression key() {
        int start = cursor.start();
        String dotted = liberties.peekDottedName();
        if (dotted.contains(".")
                && liberties.isKey(dotted)
                && liberties.take(Liberty.BARE_KEY, start, start + dotted.length())) {
            cursor.advance(dotted.length());
            return new Expression.Literal(Value.of(dotted), cursor.rangeFrom(start));
        }
        String word = cursor.peekIdentifier();
        Expression key = expressions.get();
        boolean bare = !word.isEmpty() && (key instanceof Expression.Variable || key instanceof Expression.Literal);
        return bare ? new Expression.Literal(Value.of(word), key.range()) : key;
    }

    LoopHeader loopHeader() {
        String first = cursor.identifier(INVALID_FOR, "a variable name after \"for\"");
        String second =
                cursor.accept(",") ? cursor.identifier(INVALID_FOR, "a second variable name after the comma") : null;
        if (!cursor.acceptKeyword("in")) {
            throw cursor.unexpected(INVALID_FOR, "\"in\" after the variable names");
        }
        Expression collection = expressions.get();
        return second == null ? new LoopHeader(null, first, collection) : new LoopHeader(first, second, collection);
    }

    private Expression loop(int start, boolean buildsObject) {
        LoopHeader header = loopHeader();
        cursor.expect(":", INVALID_FOR, "\":\" after the collection");
        Expression key = null;
        if (buildsObject) {
            key = expressions.get();
            cursor.expect("=>", INVALID_FOR, "\"=>\", since a \"for\" in braces needs a key and a value");
        }
        Expression value = expressions.get();
        boolean grouped = buildsObject && cursor.accept("...");
        Expression condition = cursor.acceptKeyword("if") ? expressions.get() : null;
        cursor.expect(
                buildsObject ? "}" : "]",
                INVALID_FOR,
                buildsObject ? "\"}\"" : "\"]\" (keys and grouping need a \"for\" in braces)");
        return new Expression.For(
                header.keyName(),
                header.valueName(),
                header.collection(),
                key,
                value,
                condition,
                grouped,
                cursor.rangeFrom(start));
    }
}

package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.function.Supplier;

/** Parses HCL's native syntax. No input makes it throw: problems come back as diagnostics. */
public final class Parser {
    public static final int DEFAULT_MAX_DEPTH = 200;

    private Parser() {}

    /** Parses a file in UTF-8, or in UTF-16 with a byte order mark. */
    public static ParseResult parseFile(String fileName, byte[] content) {
        return parseFile(fileName, content, DEFAULT_MAX_DEPTH);
    }

    public static ParseResult parseFile(String fileName, byte[] content, int maxDepth) {
        try {
            return parseFile(fileName, SourceText.decode(fileName, content), maxDepth);
        } catch (DiagnosticException e) {
            return new ParseResult(Body.empty(SourceRange.startOf(fileName)), e.diagnostics());
        }
    }

    public static ParseResult parseFile(String fileName, String source) {
        return parseFile(fileName, source, DEFAULT_MAX_DEPTH);
    }

    public static ParseResult parseFile(String fileName, String source, int maxDepth) {
        return new BodyParser(new Cursor(fileName, SourceText.withoutByteOrderMark(source), maxDepth, true)).file();
    }

    /** Parses one expression, which may span lines. */
    public static ExpressionResult parseExpression(String fileName, String source) {
        Cursor cursor = new Cursor(fileName, SourceText.withoutByteOrderMark(source), DEFAULT_MAX_DEPTH, false);
        return attempt(cursor, () -> {
            Expression expression = new ExpressionParser(cursor).expression();
            if (cursor.peek() != Cursor.END) {
                throw cursor.unexpected(
                        "Extra characters after expression", "an operator or the end of the expression");
            }
            return expression;
        });
    }

    /** Parses the text of a template file, in which backslashes and quotes mean nothing special. */
    public static ExpressionResult parseTemplate(String fileName, String source) {
        Cursor cursor = new Cursor(fileName, SourceText.withoutByteOrderMark(source), DEFAULT_MAX_DEPTH, false);
        return attempt(cursor, () -> new TemplateScanner(cursor, new ExpressionParser(cursor)).wholeText());
    }

    private static ExpressionResult attempt(Cursor cursor, Supplier<Expression> parser) {
        try {
            return new ExpressionResult(parser.get(), List.of());
        } catch (DiagnosticException e) {
            return new ExpressionResult(
                    new Expression.Literal(Value.unknown(), cursor.range(0, cursor.text.length())), e.diagnostics());
        }
    }
}

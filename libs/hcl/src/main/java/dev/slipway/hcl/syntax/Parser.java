package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.Value;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Parses HCL's native syntax. No input makes it throw: problems come back as diagnostics. */
public final class Parser {
    public static final int DEFAULT_MAX_DEPTH = 200;

    /** Past this length a better message is not worth the time and memory of a second tree. */
    private static final int LONGEST_REREAD = 1 << 20;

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
        return parse(fileName, source, maxDepth, Set.of()).result();
    }

    /** Parses a file that may be written for the first version of HCL. What is valid today keeps its meaning. */
    public static LooseResult parseLoosely(String fileName, String source, int maxDepth, Set<Liberty> allowed) {
        LooseResult loose = parse(fileName, source, maxDepth, allowed);
        if (loose.result().diagnostics().stream().anyMatch(Allowance::isRefusal)) {
            // What was read before the limit may be most of the heap, and nothing will come of it.
            return new LooseResult(
                    new ParseResult(
                            Body.empty(SourceRange.startOf(fileName)),
                            loose.result().diagnostics()),
                    List.of());
        }
        if (!loose.result().hasErrors() || source.length() > LONGEST_REREAD) {
            return loose;
        }
        // A liberty can carry the parser past a plain mistake, which the strict parser describes better.
        LooseResult strict = parse(fileName, source, maxDepth, Set.of());
        List<Diagnostic> looseErrors = loose.result().diagnostics();
        List<Diagnostic> strictErrors = strict.result().diagnostics();
        return looseErrors.size() < strictErrors.size() && !loose.liberties().isEmpty() ? loose : strict;
    }

    private static LooseResult parse(String fileName, String source, int maxDepth, Set<Liberty> allowed) {
        String text = SourceText.withoutByteOrderMark(source);
        Cursor cursor = new Cursor(text, Places.inFile(fileName, text), new Allowance(maxDepth), true, allowed);
        ParseResult result = new BodyParser(cursor).file();
        return new LooseResult(result, cursor.liberties.taken());
    }

    /** Parses one expression, which may span lines. */
    public static ExpressionResult parseExpression(String fileName, String source) {
        String text = SourceText.withoutByteOrderMark(source);
        return parseExpression(text, Places.inFile(fileName, text), new Allowance(DEFAULT_MAX_DEPTH));
    }

    /** Parses an expression that is the content of a string in some file. */
    public static ExpressionResult parseExpression(String text, Places places, Allowance allowance) {
        Cursor cursor = new Cursor(text, places, allowance, false, Set.of());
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
        return parseTemplateLoosely(fileName, source, Set.of());
    }

    /** Parses a template that may be written for the first version of HCL. */
    public static ExpressionResult parseTemplateLoosely(String fileName, String source, Set<Liberty> allowed) {
        String text = SourceText.withoutByteOrderMark(source);
        return template(
                new Cursor(text, Places.inFile(fileName, text), new Allowance(DEFAULT_MAX_DEPTH), false, allowed));
    }

    /** Parses a template that is the content of a string in some file. */
    public static ExpressionResult parseTemplate(String text, Places places, Allowance allowance) {
        return template(new Cursor(text, places, allowance, false, Set.of()));
    }

    private static ExpressionResult template(Cursor cursor) {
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

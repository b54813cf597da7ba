package dev.slipway.hcl.syntax;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.value.LimitException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses attributes and blocks. After a mistake it drops that one item and carries on with the next. */
final class BodyParser {
    /** Past this many, errors are mostly echoes of the first ones, or the file is not HCL at all. */
    private static final int MAX_ERRORS = 50;

    private final Cursor cursor;
    private final Liberties liberties;
    private final ExpressionParser expressions;
    private final List<Diagnostic> diagnostics = new ArrayList<>();

    /** Set once an error has consumed the rest of the file, after which unclosed blocks are no news. */
    private boolean abandoned;

    BodyParser(Cursor cursor) {
        this.cursor = cursor;
        this.liberties = cursor.liberties;
        this.expressions = new ExpressionParser(cursor);
    }

    ParseResult file() {
        Body body = body(0, false);
        return new ParseResult(body, diagnostics);
    }

    private Body body(int start, boolean inBlock) {
        Map<String, List<Attribute>> attributes = new LinkedHashMap<>();
        List<Block> blocks = new ArrayList<>();
        boolean onOpeningLine = inBlock && cursor.peek() != '\n';
        while (!abandoned) {
            int itemStart = cursor.position;
            try {
                liberties.skipSeparators();
                if (inBlock && cursor.peek() == Cursor.END) {
                    throw DiagnosticException.error(
                            "Unclosed configuration block",
                            "This block has no closing \"}\". The brace that is missing may belong to a block inside it.",
                            cursor.range(start, start + 1));
                }
                if (cursor.peek() == Cursor.END || (inBlock && cursor.accept("}"))) {
                    break;
                }
                itemStart = cursor.position;
                item(attributes, blocks, onOpeningLine);
            } catch (DiagnosticException e) {
                e.diagnostics().forEach(this::report);
                cursor.position = e instanceof LimitException
                        ? cursor.text.length()
                        : Recovery.endOfItem(cursor, itemStart, inBlock);
                abandoned |= cursor.position == cursor.text.length();
            }
            onOpeningLine = false;
        }
        return new Body(
                attributes.values().stream().map(RepeatedArguments::join).toList(),
                blocks,
                cursor.range(start, cursor.position));
    }

    private void item(Map<String, List<Attribute>> attributes, List<Block> blocks, boolean onOpeningLine) {
        int start = cursor.start();
        String name = name();
        SourceRange nameRange = cursor.rangeFrom(start);
        liberties.breakInHeader();
        if (!cursor.at("==") && cursor.accept("=")) {
            Attribute attribute = attribute(name, nameRange);
            if (!onOpeningLine) {
                endOfLine("Missing newline after argument");
            } else if (!cursor.at("}")) {
                liberties.take(Liberty.SHARED_LINE, start, nameRange.end().offset());
            }
            List<Attribute> sameName = attributes.computeIfAbsent(name, absent -> new ArrayList<>(1));
            if (sameName.isEmpty()
                    || (RepeatedArguments.mayJoin(sameName.getFirst(), attribute)
                            && liberties.take(
                                    Liberty.REPEATED_ARGUMENT,
                                    start,
                                    nameRange.end().offset()))) {
                sameName.add(attribute);
            } else {
                report(Diagnostic.error(
                        "Attribute redefined",
                        "The argument \"" + name + "\" was already set on line "
                                + sameName.getFirst().range().line() + ".",
                        nameRange));
            }
        } else {
            blocks.add(block(name, nameRange));
            if (onOpeningLine) {
                liberties.take(Liberty.SHARED_LINE, start, nameRange.end().offset());
            } else if (!abandoned) {
                endOfLine("Missing newline after block definition");
            }
        }
    }

    /** A quoted name with an interpolation is kept as written, since it has a meaning only as the key of a map. */
    private String name() {
        cursor.countPart();
        int start = cursor.start();
        if (cursor.peek() != '"') {
            return word("Argument or block definition required", "the name of an argument or a block");
        }
        if (!liberties.allows(Liberty.NAME)) {
            throw cursor.unexpected("Invalid argument name", "a name without quotes");
        }
        Expression quoted = new TemplateScanner(cursor, expressions).quoted();
        liberties.take(Liberty.NAME, start, cursor.position);
        return quoted instanceof Expression.Literal literal
                ? literal.value().asString().replace("${", "$${")
                : cursor.text.substring(start + 1, cursor.position - 1);
    }

    private String word(String summary, String expectation) {
        String dotted = liberties.peekDottedName();
        if (dotted.contains(".") && liberties.take(Liberty.NAME, cursor.position, cursor.position + dotted.length())) {
            cursor.advance(dotted.length());
            return dotted;
        }
        return cursor.identifier(summary, expectation);
    }

    private Attribute attribute(String name, SourceRange nameRange) {
        liberties.breakBeforeValue();
        Expression expression = expressions.expression();
        return new Attribute(name, expression, nameRange.to(expression.range()), nameRange);
    }

    private void endOfLine(String summary) {
        if (cursor.peek() == ','
                ? liberties.allows(Liberty.COMMA)
                : ((cursor.peek() == '}' || liberties.atName()) && liberties.take(Liberty.SHARED_LINE))) {
            return;
        }
        if (cursor.peek() == ',') {
            throw cursor.unexpected("Unexpected comma", "a newline, which is what separates arguments and blocks");
        }
        if (cursor.peek() != '\n' && cursor.peek() != Cursor.END) {
            throw cursor.unexpected(summary, "the end of the line");
        }
    }

    private Block block(String type, SourceRange typeRange) {
        cursor.countPart();
        List<String> labels = new ArrayList<>();
        List<SourceRange> labelRanges = new ArrayList<>();
        while (!cursor.accept("{")) {
            int start = cursor.start();
            labels.add(label(labels.isEmpty()));
            labelRanges.add(cursor.rangeFrom(start));
            liberties.breakInHeader();
        }
        int opening = cursor.position - 1;
        Body body = cursor.nested(
                () -> cursor.peek() == '\n' || cursor.peek() == Cursor.END || liberties.allows(Liberty.SHARED_LINE)
                        ? body(opening, true)
                        : oneLineBody(opening));
        return new Block(type, labels, body, typeRange.to(body.range()), typeRange, labelRanges);
    }

    private String label(boolean first) {
        cursor.countPart();
        if (cursor.peek() != '"') {
            return first && cursor.peekIdentifier().isEmpty()
                    ? cursor.identifier(
                            "Argument or block definition required",
                            "\"=\" to set an argument, or \"{\" to open a block")
                    : word(
                            "Invalid block definition",
                            "a label or the block's \"{\" on this line (an argument needs \"=\" after its name)");
        }
        Expression quoted = new TemplateScanner(cursor, expressions).quoted();
        if (quoted instanceof Expression.Literal literal) {
            return literal.value().asString();
        }
        throw DiagnosticException.error(
                "Invalid block label", "A label is plain text: it cannot contain \"${\" or \"%{\".", quoted.range());
    }

    private Body oneLineBody(int opening) {
        if (cursor.accept("}")) {
            return Body.empty(cursor.rangeFrom(opening));
        }
        String summary = "Invalid single-line block";
        int start = cursor.start();
        String name = cursor.identifier(summary, "an argument, \"}\" or a newline");
        SourceRange nameRange = cursor.rangeFrom(start);
        cursor.expect("=", summary, "\"=\", since a block on one line can hold only one argument and no blocks");
        Attribute attribute = attribute(name, nameRange);
        cursor.expect(
                "}",
                summary,
                "\"}\", since a block that starts its content on its first line can hold only one argument");
        return new Body(List.of(attribute), List.of(), cursor.rangeFrom(opening));
    }

    private void report(Diagnostic diagnostic) {
        diagnostics.add(diagnostic);
        abandoned |= diagnostics.size() >= MAX_ERRORS;
    }
}

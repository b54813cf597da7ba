package dev.slipway.hcl.json;

import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Allowance;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.Places;
import dev.slipway.hcl.syntax.SourceText;
import dev.slipway.hcl.value.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Parses HCL's JSON syntax. No input makes it throw: problems come back as diagnostics. */
public final class JsonSyntax {
    private static final int MAX_ERRORS = 50;
    private static final String NOT_AN_OBJECT = "The file must hold one JSON object.";

    /** In a body, and nowhere else, a property of this name is a comment. */
    private static final String COMMENT = "//";

    private final List<Diagnostic> diagnostics = new ArrayList<>();
    private final Allowance allowance;

    private JsonSyntax(Allowance allowance) {
        this.allowance = allowance;
    }

    /** The limit on depth applies to the JSON, and again to each template in it. */
    public static ParseResult parseFile(String fileName, String source, BodyShape shape, int maxDepth) {
        try {
            Allowance allowance = new Allowance(maxDepth);
            Json root = JsonReader.read(fileName, SourceText.withoutByteOrderMark(source), allowance);
            if (isNull(root)) {
                throw DiagnosticException.error("Incorrect JSON value type", NOT_AN_OBJECT, root.range());
            }
            JsonSyntax syntax = new JsonSyntax(allowance);
            Body body = syntax.body(root, shape, NOT_AN_OBJECT);
            return new ParseResult(body, syntax.diagnostics);
        } catch (DiagnosticException e) {
            return new ParseResult(Body.empty(SourceRange.startOf(fileName)), e.diagnostics());
        }
    }

    private Body body(Json json, BodyShape shape, String expectation) {
        List<Json.Member> members = members(json, expectation);
        Set<String> unknownBlocks = shape.unknownBlock().isPresent() ? UnknownBlocks.among(members) : Set.of();
        Map<String, Attribute> attributes = new LinkedHashMap<>();
        List<Block> blocks = new ArrayList<>();
        for (Json.Member member : members) {
            String name = member.name().text();
            if (name.equals(COMMENT) || diagnostics.size() >= MAX_ERRORS) {
                continue;
            }
            Optional<BodyShape.Nested> nested =
                    shape.block(name).or(() -> shape.unknownBlock().filter(any -> unknownBlocks.contains(name)));
            if (nested.isPresent()) {
                addBlocks(member.name(), List.of(), member.value(), nested.get(), blocks);
            } else {
                addAttribute(member, shape, attributes);
            }
        }
        return new Body(List.copyOf(attributes.values()), blocks, json.range());
    }

    private void addAttribute(Json.Member member, BodyShape shape, Map<String, Attribute> attributes) {
        String name = Text.normalize(member.name().text());
        SourceRange nameRange = member.name().range();
        Attribute earlier = attributes.get(name);
        if (earlier != null) {
            report(Diagnostic.error(
                    "Attribute redefined",
                    "The argument " + Text.quote(name) + " was already set on line "
                            + earlier.range().line() + ".",
                    nameRange));
            return;
        }
        try {
            attributes.put(
                    name,
                    new Attribute(
                            name,
                            new JsonExpressions(shape, allowance).read(member.value(), shape.reading(name)),
                            nameRange.to(member.value().range()),
                            nameRange));
        } catch (DiagnosticException e) {
            e.diagnostics().forEach(this::report);
        }
    }

    /** Each label takes one level of objects, and then comes one body or an array of them. */
    private void addBlocks(
            Json.Text type, List<Json.Text> labels, Json json, BodyShape.Nested nested, List<Block> blocks) {
        if (labels.size() < nested.labels()) {
            String expectation = "Expected an object with a property for each label of this " + Text.quote(type.text())
                    + " block, which has " + nested.labels() + ".";
            int errors = diagnostics.size();
            List<Json.Member> members = members(json, expectation);
            if (members.isEmpty() && diagnostics.size() == errors) {
                report(Diagnostic.error("Missing block label", expectation, json.range()));
            }
            for (Json.Member member : members) {
                List<Json.Text> longer =
                        Stream.concat(labels.stream(), Stream.of(member.name())).toList();
                addBlocks(type, longer, member.value(), nested, blocks);
            }
            return;
        }
        if (isNull(json)) {
            return;
        }
        List<String> names =
                labels.stream().map(label -> Text.normalize(label.text())).toList();
        List<SourceRange> places = labels.stream().map(Json.Text::range).toList();
        BodyShape shape = nested.body().apply(names);
        String expectation = "Expected an object with the contents of this " + Text.quote(type.text()) + " block.";
        List<Json> bodies = json instanceof Json.Elements array ? array.elements() : List.of(json);
        for (Json content : bodies) {
            allowance.countPart(Places.allAt(content.range()), 0);
            // Many blocks may share their type's property, so each is reported where its last label or its body starts.
            SourceRange header =
                    !places.isEmpty() ? places.getLast() : bodies.size() == 1 ? type.range() : content.range();
            blocks.add(new Block(
                    type.text(), names, body(content, shape, expectation), header.to(content.range()), header, places));
        }
    }

    /** The properties of an object, or of an array of objects, in order. */
    private List<Json.Member> members(Json json, String expectation) {
        if (isNull(json)) {
            return List.of();
        }
        List<Json.Member> members = new ArrayList<>();
        for (Json part : json instanceof Json.Elements array ? array.elements() : List.of(json)) {
            if (part instanceof Json.Members object) {
                members.addAll(object.members());
            } else {
                report(Diagnostic.error("Incorrect JSON value type", expectation, part.range()));
            }
        }
        return members;
    }

    private static boolean isNull(Json json) {
        return json instanceof Json.Scalar scalar && scalar.value().isNull();
    }

    private void report(Diagnostic diagnostic) {
        if (diagnostics.size() < MAX_ERRORS) {
            diagnostics.add(diagnostic);
        }
    }
}

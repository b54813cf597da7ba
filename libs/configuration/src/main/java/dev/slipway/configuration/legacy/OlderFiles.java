package dev.slipway.configuration.legacy;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shape;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.ParseResult;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Rewrites the files of one directory into their modern form, and warns at each place that it changes. */
public final class OlderFiles {
    /** The arguments of a module block that are not the module's variables. */
    private static final Set<String> RESERVED = Set.of(
            "source",
            "version",
            "providers",
            "count",
            "for_each",
            "depends_on",
            "lifecycle",
            "locals",
            "provider",
            "ignore_nested_deprecations",
            "_");

    private final Findings findings;

    public OlderFiles(Problems problems) {
        this.findings = new Findings(problems);
    }

    /** Parses a file in the native syntax, and resolves the forms that depend on nothing outside it. */
    public ParseResult parse(String name, String text, int nestingDepth, Shape shape) {
        ParseResult parsed = LooseSyntax.parse(name, text, nestingDepth, findings);
        Body body = new BlockForms(findings).modernize(parsed.body(), shape);
        return new ParseResult(
                body.mapBlocks(block -> Set.of("variable", "output").contains(block.type())
                        ? block.withBody(block.body().mapAttributes(attribute -> description(attribute, text)))
                        : block),
                parsed.diagnostics());
    }

    /** A description was never interpolated, so one could show a reference as an example. */
    private Attribute description(Attribute attribute, String text) {
        Expression given = attribute.expression();
        if (!attribute.name().equals("description")
                || !(given instanceof Expression.Template)
                || References.in(given).isEmpty()) {
            return attribute;
        }
        SourceRange range = given.range();
        findings.add(OlderForm.DESCRIPTION, range, "A description is plain text. Write $${ for ${.");
        String written = text.substring(range.start().offset(), range.end().offset());
        String content = written.startsWith("\"")
                ? written.substring(1, written.length() - 1)
                : written.substring(written.indexOf('\n') + 1, written.lastIndexOf('\n') + 1);
        return attribute.withExpression(new Expression.Literal(Value.of(content), range));
    }

    /** Resolves the forms of one file, in either syntax, that an override file may then change. */
    public Body unquote(Body file) {
        return new QuotedForms(findings).modernize(file);
    }

    /** A directory in its modern form, and how old it was. */
    public record Finished(List<Body> bodies, Age age) {}

    /**
     * Resolves the forms whose meaning depends on the rest of the directory.
     *
     * @param presumedOlder whether a directory that any version could read counts as older
     */
    public Finished finish(List<Body> files, boolean presumedOlder) {
        files.forEach(file -> file.blocks().forEach(this::noteDeclaration));
        Declared declared = new Declared(files);
        List<Body> modern = files.stream()
                .map(this::withoutAtlas)
                .map(new ExpressionForms(declared, findings)::modernize)
                .map(new ConnectionForms(findings)::modernize)
                .toList();
        if (!files.stream().allMatch(Dialect::isOlder)) {
            return new Finished(modern, Age.MODERN);
        }
        if (!presumedOlder && !findings.anyInvalidToday() && files.stream().noneMatch(Dialect::requiresOlderVersion)) {
            return new Finished(modern, Age.EITHER);
        }
        return new Finished(
                modern.stream()
                        .map(new OlderDeclarations(declared, findings)::modernize)
                        .map(new BracketedLists(declared, findings)::splice)
                        .map(new OlderMeanings(declared, findings)::modernize)
                        .toList(),
                Age.OLDER);
    }

    private Body withoutAtlas(Body file) {
        List<Block> kept = new ArrayList<>();
        for (Block block : file.blocks()) {
            if (block.type().equals("atlas")) {
                findings.add(
                        OlderForm.NO_EFFECT,
                        block.headerRange(),
                        "Only \"terraform push\" read this block. Remove it.");
            } else {
                kept.add(block);
            }
        }
        return new Body(file.attributes(), kept, file.range());
    }

    private void noteDeclaration(Block block) {
        String first = block.labels().isEmpty() ? "" : block.labels().getFirst();
        if (block.type().equals("variable") && RESERVED.contains(first)) {
            findings.add(
                    OlderForm.RESERVED_VARIABLE,
                    block.headerRange(),
                    "\"" + first
                            + "\" now has a meaning in module blocks. Rename the variable, as in variable \"server_"
                            + first + "\".");
        } else if (Set.of("data", "resource").contains(block.type()) && first.equals("template_file")) {
            findings.add(
                    OlderForm.TEMPLATE_FILE,
                    block.headerRange(),
                    "Write templatefile(path, { name = value }) where its result is used.");
        }
    }
}

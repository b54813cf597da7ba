package dev.slipway.configuration.legacy;

import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shape;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.ParseResult;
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
        return new ParseResult(new BlockForms(findings).modernize(parsed.body(), shape), parsed.diagnostics());
    }

    /** Resolves the forms of one file, in either syntax, that an override file may then change. */
    public Body unquote(Body file) {
        return new QuotedForms(findings).modernize(file);
    }

    /** Resolves the forms whose meaning depends on the rest of the directory. */
    public List<Body> finish(List<Body> files) {
        boolean older = files.stream().allMatch(Dialect::isOlder);
        files.forEach(file -> file.blocks().forEach(this::noteDeclaration));
        Declared declared = new Declared(files);
        List<Body> modern = files.stream()
                .map(new ExpressionForms(declared, findings)::modernize)
                .map(new ConnectionForms(findings)::modernize)
                .toList();
        return older && findings.anyInvalidToday()
                ? modern.stream()
                        .map(new BracketedLists(declared, findings)::splice)
                        .toList()
                : modern;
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

package dev.slipway.configuration.legacy;

import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Identifiers;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** The names and arguments that Terraform 0.11 was lax about. Only for a directory that is known to be {@link Age#OLDER}. */
final class OlderDeclarations {
    /** No host, scheme or query, and not the three parts of a registry address. */
    private static final Pattern BARE_PATH =
            Pattern.compile("(?![\\w-]+/[\\w-]+/[\\w-]+(?:$|//))[\\w-]+(?:/[\\w./-]*)?");

    private final Declared declared;
    private final Findings findings;

    OlderDeclarations(Declared declared, Findings findings) {
        this.declared = declared;
        this.findings = findings;
    }

    Body modernize(Body file) {
        return file.mapBlocks(block -> switch (block.type()) {
            case "output" -> output(block);
            case "module" -> block.withBody(block.body().mapAttributes(this::source));
            case "resource" ->
                block.withBody(block.body().mapBlocks(nested -> switch (nested.type()) {
                    case "provisioner" -> nested.withBody(nested.body().mapAttributes(this::commands));
                    case "lifecycle" -> nested.withBody(nested.body().mapAttributes(rule -> ignored(rule, block)));
                    default -> nested;
                }));
            default -> block;
        });
    }

    private Block output(Block block) {
        if (block.labels().size() != 1 || Identifiers.isValid(block.labels().getFirst())) {
            return block;
        }
        String name =
                block.labels().getFirst().replaceAll("[^\\p{L}\\d_-]", "_").replaceFirst("^(?=[\\d-])", "_");
        findings.add(
                OlderForm.OUTPUT_NAME,
                block.headerRange(),
                "It is shown as " + name + ". Write output \"" + name + "\".");
        return new Block(
                block.type(), List.of(name), block.body(), block.range(), block.typeRange(), block.labelRanges());
    }

    private Attribute source(Attribute attribute) {
        String path = Snippets.text(attribute.expression()).orElse("");
        if (!attribute.name().equals("source") || !BARE_PATH.matcher(path).matches()) {
            return attribute;
        }
        SourceRange range = attribute.expression().range();
        findings.add(OlderForm.BARE_SOURCE, range, "Write source = \"./" + path + "\".");
        return attribute.withExpression(new Expression.Literal(Value.of("./" + path), range));
    }

    /** Nothing checked these names, so files list variables and other resources there. */
    private Attribute ignored(Attribute rule, Block resource) {
        Optional<ResourceSchema> schema = resource.labels().stream().findFirst().flatMap(BuiltInSchemas::find);
        if (!rule.name().equals("ignore_changes")
                || schema.isEmpty()
                || !(rule.expression() instanceof Expression.TupleConstructor list)) {
            return rule;
        }
        List<Expression> kept = new ArrayList<>();
        for (Expression entry : list.elements()) {
            if (References.asReference(entry)
                    .map(Reference::root)
                    .map(schema.get().type().attributes()::containsKey)
                    .orElse(true)) {
                kept.add(entry);
            } else {
                findings.add(
                        OlderForm.NO_EFFECT,
                        entry.range(),
                        "This resource has no such attribute to ignore. Remove the entry.");
            }
        }
        return rule.withExpression(new Expression.TupleConstructor(List.copyOf(kept), list.range()));
    }

    private Attribute commands(Attribute attribute) {
        Expression given = attribute.expression();
        if (!Set.of("inline", "scripts").contains(attribute.name()) || declared.kindOf(given) != Declared.Kind.OTHER) {
            return attribute;
        }
        findings.add(
                OlderForm.STRING_AS_LIST, given.range(), "Write " + attribute.name() + " = [\"...\"], with brackets.");
        return attribute.withExpression(new Expression.TupleConstructor(List.of(given), given.range()));
    }
}

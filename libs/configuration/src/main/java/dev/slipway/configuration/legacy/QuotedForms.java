package dev.slipway.configuration.legacy;

import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.syntax.Subexpressions;
import dev.slipway.hcl.value.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Takes the quotes off types, keywords and references, which Terraform 0.11 could write only as strings. */
final class QuotedForms {
    private static final Map<String, String> TYPES = Map.of("string", "string", "list", "list(any)", "map", "map(any)");
    private static final Set<String> KEYWORDS = Set.of("create", "destroy", "fail", "continue");

    private final Findings findings;

    QuotedForms(Findings findings) {
        this.findings = findings;
    }

    Body modernize(Body file) {
        return file.mapBlocks(block -> switch (block.type()) {
            case "variable" -> change(block, "type", this::type);
            case "output" -> change(block, "depends_on", this::references);
            case "module" -> change(change(block, "depends_on", this::references), "providers", this::providers);
            case "resource", "data", "removed" -> resource(block);
            default -> block;
        });
    }

    private Block resource(Block resource) {
        String type = resource.labels().isEmpty() ? "" : resource.labels().getFirst();
        Block changed = change(change(resource, "depends_on", this::references), "provider", this::reference);
        return changed.withBody(changed.body().mapBlocks(block -> switch (block.type()) {
            case "provisioner" -> change(change(block, "when", this::keyword), "on_failure", this::keyword);
            case "lifecycle" -> change(block, "ignore_changes", list -> ignored(list, type));
            default -> block;
        }));
    }

    private static Block change(Block block, String argument, UnaryOperator<Expression> change) {
        return block.withBody(block.body()
                .mapAttributes(attribute -> attribute.name().equals(argument)
                        ? attribute.withExpression(change.apply(attribute.expression()))
                        : attribute));
    }

    private Expression type(Expression quoted) {
        return unquote(quoted, Snippets.text(quoted).map(TYPES::get), OlderForm.QUOTED_TYPE, "type = ");
    }

    private Expression keyword(Expression quoted) {
        return unquote(quoted, Snippets.text(quoted).filter(KEYWORDS::contains), OlderForm.QUOTED_KEYWORD, "");
    }

    private Expression reference(Expression quoted) {
        return unquote(
                quoted,
                Snippets.text(quoted).filter(text -> isReference(text, quoted)),
                OlderForm.QUOTED_REFERENCE,
                "");
    }

    private Expression references(Expression list) {
        return list instanceof Expression.TupleConstructor ? Subexpressions.replace(list, this::reference) : list;
    }

    /** A key without a dot is a plain name with or without its quotes. */
    private Expression providers(Expression map) {
        if (!(map instanceof Expression.ObjectConstructor object)) {
            return map;
        }
        return new Expression.ObjectConstructor(
                object.items().stream()
                        .map(item -> new Expression.Item(
                                Snippets.text(item.key()).orElse("").contains(".") ? reference(item.key()) : item.key(),
                                reference(item.value())))
                        .toList(),
                object.range());
    }

    private Expression ignored(Expression list, String resourceType) {
        if (!(list instanceof Expression.TupleConstructor tuple)) {
            return list;
        }
        if (tuple.elements().stream().anyMatch(element -> Snippets.text(element).equals(Optional.of("*")))) {
            findings.add(OlderForm.IGNORE_EVERYTHING, list.range(), "Write ignore_changes = all.");
            return new Expression.Variable("all", list.range());
        }
        return Subexpressions.replace(
                list,
                element -> unquote(
                        element,
                        Snippets.text(element)
                                .map(flat -> path(flat, resourceType))
                                .filter(text -> isReference(text, element)),
                        OlderForm.QUOTED_REFERENCE,
                        ""));
    }

    /** The state of 0.11 was flat: a map's key followed a dot, and "%" or "#" was the size of a collection. */
    private static String path(String flat, String resourceType) {
        String path = flat.replaceFirst("\\.[%#*]?$", "");
        int dot = path.indexOf('.');
        if (dot > 0 && Shapes.isMap(resourceType, path.substring(0, dot))) {
            return path.substring(0, dot) + "[" + Text.quote(path.substring(dot + 1)) + "]";
        }
        return path.replaceAll("\\.(\\d+)(?=\\.|$)", "[$1]");
    }

    private static boolean isReference(String text, Expression place) {
        return Snippets.parse(text, place.range())
                .flatMap(References::asReference)
                .isPresent();
    }

    private Expression unquote(Expression quoted, Optional<String> modern, OlderForm form, String lead) {
        Optional<Expression> bare = modern.flatMap(text -> Snippets.parse(text, quoted.range()));
        if (bare.isPresent()) {
            findings.add(form, quoted.range(), "Write " + lead + modern.orElseThrow() + ", without the quotes.");
        }
        return bare.orElse(quoted);
    }
}

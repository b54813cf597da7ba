package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.OwnReference;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.eval.Evaluator;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Reference;
import dev.slipway.hcl.syntax.References;
import dev.slipway.hcl.value.NumberValue;
import dev.slipway.hcl.value.StringValue;
import dev.slipway.hcl.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Checks the references in the expressions of one node, and gathers what they make it depend on. */
final class ReferenceChecker {
    private static final Set<String> KEYWORDS =
            Set.of("var", "local", "count", "each", "self", "path", "terraform", "true", "false", "null");
    private static final Set<String> CONVERT = Set.of("convert", "core::convert");

    private final Declarations declarations;
    private final ParsedFiles files;
    private final Problems problems;
    private final Set<Address> dependencies = new LinkedHashSet<>();
    private final List<OwnReference> ownReferences = new ArrayList<>();

    ReferenceChecker(Declarations declarations, ParsedFiles files, Problems problems) {
        this.declarations = declarations;
        this.files = files;
        this.problems = problems;
    }

    List<Address> dependencies() {
        return List.copyOf(dependencies);
    }

    List<OwnReference> ownReferences() {
        return List.copyOf(ownReferences);
    }

    Argument argument(Attribute attribute, Site site) {
        Expression expression = attribute.expression();
        boolean sound = true;
        Predicate<SourceRange> isValue = outsideTypes(expression);
        for (Reference reference : References.in(expression)) {
            sound &= !isValue.test(reference.range()) || check(reference, site);
        }
        sound &= checkFunctions(expression, isValue);
        return new Argument(
                attribute.name(),
                sound ? expression : new Expression.Literal(Value.unknown(), expression.range()),
                files.excerpt(expression.range()));
    }

    /** Reads the body's {@code depends_on}, if it has one. */
    void dependsOn(Body body) {
        body.attribute("depends_on").map(Attribute::expression).ifPresent(expression -> {
            if (expression instanceof Expression.TupleConstructor list) {
                list.elements().forEach(this::dependOn);
            } else {
                problems.error(
                        "Invalid depends_on",
                        "depends_on takes a list of references written out, such as [terraform_data.example].",
                        expression.range());
            }
        });
    }

    private void dependOn(Expression element) {
        Optional<Reference> reference = References.asReference(element);
        if (element instanceof Expression.Literal(StringValue quoted, SourceRange range)) {
            problems.add(Unsupported.feature(
                    "A quoted reference", "Write " + quoted.value() + " without the quotes.", range));
        } else if (reference.filter(ReferenceChecker::namesWholeObject).isEmpty()) {
            problems.error(
                    "Invalid depends_on",
                    "Each entry must name a whole resource, such as terraform_data.example, and not an attribute or an expression.",
                    element.range());
        } else {
            check(reference.get(), Site.MODULE);
        }
    }

    private static boolean namesWholeObject(Reference reference) {
        int length = reference.parts().size();
        return length < 2
                || (length == 2
                        && (reference.key(1).isPresent() || reference.root().equals("data")));
    }

    /** The last argument of {@code convert} is a type, whose words are neither references nor functions. */
    private static Predicate<SourceRange> outsideTypes(Expression expression) {
        List<SourceRange> types = References.callsIn(expression).stream()
                .filter(call ->
                        CONVERT.contains(call.name()) && call.arguments().size() == 2)
                .map(call -> call.arguments().getLast().range())
                .toList();
        return place -> types.stream()
                .noneMatch(type -> type.start().offset() <= place.start().offset()
                        && place.start().offset() < type.end().offset());
    }

    private boolean checkFunctions(Expression expression, Predicate<SourceRange> isValue) {
        List<Diagnostic> faults = References.callsIn(expression).stream()
                .filter(call -> call.name().startsWith("provider::"))
                .map(call -> Unsupported.feature("The provider function \"" + call.name() + "\"", call.nameRange()))
                .toList();
        if (faults.isEmpty()) {
            faults = Evaluator.unknownFunctions(expression).stream()
                    .filter(fault -> isValue.test(Objects.requireNonNull(fault.range())))
                    .toList();
        }
        problems.addAll(faults);
        return faults.isEmpty();
    }

    private boolean check(Reference reference, Site site) {
        return switch (reference.root()) {
            case "var" -> isDeclared(reference, "variable", declarations.variables.keySet());
            case "local" -> checkLocal(reference);
            case "count" ->
                site.count()
                        ? hasAttribute(reference, 0, "count", List.of("index"))
                        : misplaced(reference, "in a resource that has count, and not in count itself");
            case "each" ->
                site.each()
                        ? hasAttribute(reference, 0, "each", List.of("key", "value"))
                        : misplaced(reference, "in a resource that has for_each, and not in for_each itself");
            case "self" ->
                (site.provisioner() && site.resource() != null)
                        ? hasResourceAttribute(reference, 0, site.resource())
                        : misplaced(reference, "in provisioner and connection blocks");
            case "path" -> hasAttribute(reference, 0, "path", List.of("cwd", "module", "root"));
            case "terraform" ->
                reference.name(0).filter(Set.of("applying", "env")::contains).isPresent()
                        ? unsupported(reference)
                        : hasAttribute(reference, 0, "terraform", List.of("workspace"));
            case "module", "data", "ephemeral", "resource", "tofu", "action" -> unsupported(reference);
            default -> checkResource(reference, site);
        };
    }

    private boolean checkLocal(Reference reference) {
        boolean declared = isDeclared(reference, "local value", declarations.locals.keySet());
        if (declared) {
            dependencies.add(new LocalAddress(reference.name(0).orElseThrow()));
        }
        return declared;
    }

    private boolean isDeclared(Reference reference, String kind, Set<String> names) {
        Optional<String> name = reference.name(0);
        if (name.isEmpty()) {
            return fail(
                    reference, "Invalid reference", "Name one " + kind + ", as in " + reference.root() + ".example.");
        }
        if (names.contains(name.get())) {
            return true;
        }
        return !files.mayHaveLost(name.get())
                && fail(
                        reference,
                        "Undeclared " + kind,
                        "No " + kind + " named \"" + name.get() + "\" is declared."
                                + Suggestions.didYouMean(name.get(), names));
    }

    private boolean checkResource(Reference reference, Site site) {
        Optional<String> name = reference.name(0);
        if (name.isEmpty()) {
            return fail(reference, "Invalid reference", describeBareName(reference.root()));
        }
        ResourceAddress address = new ResourceAddress(reference.root(), name.get());
        Block block = declarations.resources.get(address);
        if (block == null) {
            return !files.mayHaveLost(name.get())
                    && fail(
                            reference,
                            "Undeclared resource",
                            "No resource " + address + " is declared." + suggestResource(address));
        }
        if (site.provisioner() && address.equals(site.resource())) {
            ownReferences.add(new OwnReference(literalKey(reference, site), reference.range()));
        } else {
            dependencies.add(address);
        }
        return checkInstance(reference, address, block.body());
    }

    private boolean checkInstance(Reference reference, ResourceAddress address, Body body) {
        boolean counted = body.attribute("count").isPresent();
        boolean repeated = counted || body.attribute("for_each").isPresent();
        if (repeated && reference.name(1).isPresent()) {
            return fail(
                    reference,
                    "Missing instance key",
                    address + " has " + (counted ? "count" : "for_each") + ", so name one instance, as in " + address
                            + (counted ? "[0]." : "[\"key\"].")
                            + reference.name(1).get() + ".");
        }
        if (!repeated && reference.key(1).isPresent()) {
            return fail(
                    reference,
                    "Unexpected instance key",
                    address + " has neither count nor for_each. Remove the key in brackets.");
        }
        return hasResourceAttribute(reference, repeated ? 2 : 1, address);
    }

    private static InstanceKey literalKey(Reference reference, Site site) {
        return switch (reference.key(1).orElseGet(Value::nullValue)) {
            case StringValue name when site.each() -> InstanceKey.of(name.value());
            case NumberValue index
            when site.count() && index.isWhole() && index.value().precision() < 10 -> InstanceKey.of(index.asInt());
            default -> InstanceKey.NONE;
        };
    }

    private String describeBareName(String name) {
        String meant = declarations.variables.containsKey(name)
                ? " Did you mean \"var." + name + "\"?"
                : declarations.locals.containsKey(name)
                        ? " Did you mean \"local." + name + "\"?"
                        : Suggestions.didYouMean(name, KEYWORDS);
        return "The name \"" + name + "\" means nothing on its own."
                + (meant.isEmpty() ? " A string needs quotes." : meant);
    }

    private String suggestResource(ResourceAddress address) {
        List<String> resources = declarations.resources.keySet().stream()
                .map(ResourceAddress::toString)
                .toList();
        return Suggestions.closest(address.toString(), resources)
                .or(() -> Suggestions.closest(address.type(), KEYWORDS).map(root -> root + "." + address.name()))
                .map(meant -> " Did you mean \"" + meant + "\"?")
                .orElse("");
    }

    private boolean hasResourceAttribute(Reference reference, int position, ResourceAddress resource) {
        Optional<ResourceSchema> schema = BuiltInSchemas.find(resource.type());
        return schema.isEmpty()
                || reference.name(position).isEmpty()
                || hasAttribute(
                        reference,
                        position,
                        resource.type(),
                        schema.get().attributes().keySet());
    }

    private boolean hasAttribute(Reference reference, int position, String owner, Collection<String> names) {
        Optional<String> name = reference.name(position);
        String choices = " It has " + String.join(", ", names) + ".";
        if (name.isEmpty()) {
            return fail(reference, "Invalid reference", "Name an attribute of " + owner + "." + choices);
        }
        if (names.contains(name.get())) {
            return true;
        }
        String meant = Suggestions.didYouMean(name.get(), names);
        return fail(
                reference,
                "Unknown attribute",
                owner + " has no attribute named \"" + name.get() + "\"." + (meant.isEmpty() ? choices : meant));
    }

    private boolean misplaced(Reference reference, String where) {
        return fail(reference, "Reference out of place", reference + " can be used only " + where + ".");
    }

    private boolean unsupported(Reference reference) {
        problems.add(Unsupported.feature("The reference " + reference, reference.range()));
        return false;
    }

    private boolean fail(Reference reference, String summary, String detail) {
        problems.error(summary, detail, reference.range());
        return false;
    }
}

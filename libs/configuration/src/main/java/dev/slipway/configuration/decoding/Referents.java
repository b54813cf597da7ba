package dev.slipway.configuration.decoding;

import static dev.slipway.configuration.decoding.ReferenceFaults.choices;
import static dev.slipway.configuration.decoding.ReferenceFaults.fail;
import static dev.slipway.configuration.decoding.ReferenceFaults.missingKey;
import static dev.slipway.configuration.decoding.ReferenceFaults.requirePlace;
import static dev.slipway.configuration.decoding.ReferenceFaults.unknownAttribute;
import static dev.slipway.configuration.decoding.ReferenceFaults.unsupported;
import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.Suggestions;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Reference;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Finds what a reference names in one module. A mistake is thrown as a {@link DiagnosticException}. */
final class Referents {
    static final Set<String> KEYWORDS = Set.of(
            "var", "local", "module", "data", "count", "each", "self", "path", "terraform", "true", "false", "null");

    private static final Referent IN_SCOPE = new Referent(Optional.empty(), true);

    /** What only a plugin, an absent module or a damaged file could say. That has been reported where it is declared. */
    private static final Referent UNKNOWABLE = new Referent(Optional.empty(), false);

    private final LoadedModule module;
    private final Declarations declarations;
    private final Predicate<String> mayBeLost;
    private final Problems warnings;

    /** @param address of the node that gives it its value, if one does */
    record Referent(Optional<Address> address, boolean hasValue) {
        Referent(Address address) {
            this(Optional.of(address), true);
        }
    }

    Referents(LoadedModule module, Predicate<String> mayBeLost, Problems warnings) {
        this.module = module;
        this.declarations = module.source.declarations;
        this.mayBeLost = mayBeLost;
        this.warnings = warnings;
    }

    Referent of(Reference reference, Site site) {
        if (site.iterators().contains(reference.root())) {
            return reference.name(0).isEmpty()
                    ? IN_SCOPE
                    : attribute(reference, 0, reference.root(), List.of("key", "value"));
        }
        return switch (reference.root()) {
            case "var" ->
                declared(
                        reference,
                        "variable",
                        declarations.variables.keySet(),
                        name -> new Referent(new VariableAddress(module.path, name)));
            case "local" ->
                declared(
                        reference,
                        "local value",
                        declarations.locals.keySet(),
                        name -> new Referent(new LocalAddress(module.path, name)));
            case "module" -> declared(reference, "module", declarations.calls.keySet(), name -> call(reference, name));
            case "count" -> {
                requirePlace(site.count(), reference, "in a resource that has count, and not in count itself");
                yield attribute(reference, 0, "count", List.of("index"));
            }
            case "each" -> {
                requirePlace(site.each(), reference, "in a resource that has for_each, and not in for_each itself");
                yield attribute(reference, 0, "each", List.of("key", "value"));
            }
            case "self" -> {
                requirePlace(
                        site.self() != null, reference, "in provisioner and connection blocks, and in a postcondition");
                checkAttribute(reference, 0, requireNonNull(site.self()));
                yield IN_SCOPE;
            }
            case "path" -> attribute(reference, 0, "path", List.of("cwd", "module", "root"));
            case "terraform", "tofu" -> setting(reference);
            case "data" -> resource(reference, Mode.DATA, 1, site);
            case "resource" -> resource(reference, Mode.MANAGED, 1, site);
            case "ephemeral" -> ephemeral(reference);
            case "action" -> throw unsupported(reference);
            default -> resource(reference, Mode.MANAGED, 0, site);
        };
    }

    private Referent declared(
            Reference reference, String kind, Set<String> names, Function<String, Referent> referent) {
        String name = reference
                .name(0)
                .orElseThrow(() -> fail(
                        reference,
                        "Invalid reference",
                        "Name one " + kind + ", as in " + reference.root() + ".example."));
        if (names.contains(name)) {
            return referent.apply(name);
        }
        if (mayBeLost.test(name)) {
            return UNKNOWABLE;
        }
        throw fail(
                reference,
                "Undeclared " + kind,
                "No " + kind + " named \"" + name + "\" is declared." + Suggestions.didYouMean(name, names));
    }

    /** As in Terraform, only a reference that spells out the way to an output depends on that output alone. */
    private Referent call(Reference reference, String name) {
        LoadedModule child = module.children.get(name);
        if (child == null) {
            return UNKNOWABLE;
        }
        Block block = requireNonNull(declarations.calls.get(name));
        boolean counted = child.metaArgument(block, "count").isPresent();
        boolean repeated = counted || child.metaArgument(block, "for_each").isPresent();
        Map<String, Block> outputs = child.source.declarations.outputs;
        if (repeated
                && reference
                        .name(1)
                        .filter(next -> counted || outputs.containsKey(next))
                        .isPresent()) {
            throw missingKey(reference, "module." + name, counted, 1);
        }
        Optional<String> output = reference
                .name(repeated ? 2 : 1)
                .filter(next -> repeated || reference.key(1).isEmpty());
        if (output.isEmpty()) {
            return new Referent(new CallAddress(module.path, name).completion());
        }
        Block declared = outputs.get(output.get());
        if (declared == null && child.source.files.mayHaveLost(output.get())) {
            return UNKNOWABLE;
        }
        if (declared == null) {
            throw fail(
                    reference,
                    "Undeclared output",
                    "module." + name + " has no output named \"" + output.get() + "\"."
                            + Suggestions.didYouMean(output.get(), outputs.keySet()));
        }
        new Constants(warnings)
                .text(declared.body(), "deprecated")
                .ifPresent(advice -> warnings.add(
                        Diagnostic.warning("Deprecated output \"" + output.get() + "\"", advice, reference.range())));
        return new Referent(new OutputAddress(child.path, output.get()));
    }

    private Referent setting(Reference reference) {
        String name = reference.name(0).orElse("");
        if (name.equals("applying")) {
            throw unsupported(reference);
        }
        if (name.equals("env")) {
            warnings.add(Diagnostic.warning(
                    "Deprecated reference", "Write terraform.workspace, which has the same value.", reference.range()));
            return IN_SCOPE;
        }
        return attribute(reference, 0, reference.root(), List.of("workspace"));
    }

    private Referent ephemeral(Reference reference) {
        String name = reference.name(0).orElse("") + "." + reference.name(1).orElse("");
        if (declarations.ephemerals.containsKey(name)
                || reference.name(1).filter(mayBeLost).isPresent()) {
            return UNKNOWABLE;
        }
        throw fail(
                reference,
                "Undeclared resource",
                "No ephemeral resource " + name + " is declared."
                        + Suggestions.didYouMean(name, declarations.ephemerals.keySet()));
    }

    /** @param position of the resource's name among the parts, which is 1 if a keyword comes before the type */
    private Referent resource(Reference reference, Mode mode, int position, Site site) {
        Optional<String> type = position == 0 ? Optional.of(reference.root()) : reference.name(0);
        Optional<String> name = reference.name(position);
        if (type.isEmpty() || name.isEmpty()) {
            throw fail(
                    reference,
                    "Invalid reference",
                    position == 0
                            ? describeBareName(reference.root())
                            : "Name a type and a name, as in " + reference.root() + ".local_file.example.");
        }
        ResourceAddress address = Declarations.address(mode, type.get(), name.get());
        Block block = declarations.resources.get(address);
        if (block == null && mayBeLost.test(name.get())) {
            return UNKNOWABLE;
        }
        if (block == null) {
            throw fail(
                    reference,
                    "Undeclared resource",
                    "No resource " + address + " is declared." + suggestResource(address));
        }
        String check = declarations.checkOf.get(address);
        requirePlace(check == null || check.equals(site.check()), reference, "in the check block that declares it");
        checkInstance(reference, position + 1, address, block.body());
        return new Referent(module.absolute(address));
    }

    private void checkInstance(Reference reference, int position, ResourceAddress address, Body body) {
        boolean counted = body.attribute("count").isPresent();
        boolean repeated = counted || body.attribute("for_each").isPresent();
        if (repeated && reference.name(position).isPresent()) {
            throw missingKey(reference, address.toString(), counted, position);
        }
        if (!repeated && reference.key(position).isPresent()) {
            throw fail(
                    reference,
                    "Unexpected instance key",
                    address + " has neither count nor for_each. Remove the key in brackets.");
        }
        checkAttribute(reference, repeated ? position + 1 : position, address);
    }

    private void checkAttribute(Reference reference, int position, ResourceAddress resource) {
        if (reference.name(position).isPresent()) {
            String name = reference.name(position).orElseThrow();
            module.schemaOf(resource).ifPresent(schema -> {
                if (schema.block().unsupported().contains(name)) {
                    throw new DiagnosticException(
                            module.lack(resource, new Lack("the attribute \"" + name + "\"", reference.range())));
                }
                attribute(
                        reference,
                        position,
                        resource.type(),
                        schema.type().attributes().keySet());
            });
        }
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
        return Optional.of("data." + address)
                .filter(resources::contains)
                .or(() -> Suggestions.closest(address.toString(), resources))
                .or(() -> Suggestions.closest(address.type(), KEYWORDS).map(root -> root + "." + address.name()))
                .map(meant -> " Did you mean \"" + meant + "\"?")
                .orElse("");
    }

    private static Referent attribute(Reference reference, int position, String owner, Collection<String> names) {
        String name = reference
                .name(position)
                .orElseThrow(() ->
                        fail(reference, "Invalid reference", "Name an attribute of " + owner + "." + choices(names)));
        if (!names.contains(name)) {
            throw unknownAttribute(reference, owner, name, names);
        }
        return IN_SCOPE;
    }
}

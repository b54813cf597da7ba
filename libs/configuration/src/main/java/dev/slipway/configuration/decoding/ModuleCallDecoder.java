package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Completion;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.blocks.Input;
import dev.slipway.configuration.blocks.ModuleCall;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.PluginBlock;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.modules.SourceAddress;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads one {@code module} block. */
final class ModuleCallDecoder {
    static final Vocabulary VOCABULARY = new Vocabulary(
            "a module block",
            Set.of("source", "version", "count", "for_each", "depends_on", "providers"),
            Set.of(),
            Set.of("lifecycle", "_"));

    private final LoadedModule caller;
    private final CallAddress address;
    private final Block block;
    private final @Nullable LoadedModule child;
    private final Problems problems;
    private final Site site;

    ModuleCallDecoder(LoadedModule caller, String name, Block block, Problems problems) {
        this.caller = caller;
        this.address = new CallAddress(caller.path, name);
        this.block = block;
        this.child = caller.children.get(name);
        this.problems = problems;
        this.site =
                Site.MODULE.repeated(meta("count").isPresent(), meta("for_each").isPresent());
    }

    /** The call's own nodes go to {@code inCaller}, and those of the module to the tree. */
    void decode(ModuleTree tree, Consumer<Node> inCaller) {
        ReferenceChecker references = new ReferenceChecker(caller, problems);
        Repetition repetition = references.repetition("module", meta("count"), meta("for_each"));
        List<Address> dependsOn = meta("depends_on").map(references::dependsOn).orElse(List.of());
        if (child == null) {
            // Why it is absent has been reported. The arguments can still be checked, and the files they name found.
            Content content =
                    new ContentDecoder(references, problems).withoutSchema(block.body(), VOCABULARY.arguments(), site);
            inCaller.accept(new PluginBlock(
                    new PartAddress(caller.path, PartAddress.Kind.PLUGIN, "module." + address.name()),
                    content,
                    references.dependencies(),
                    block.headerRange()));
            return;
        }
        inCaller.accept(new ModuleCall(
                address,
                repetition,
                List.copyOf(child.source.declarations.outputs.keySet()),
                dependsOn,
                child.source.size,
                references.dependencies(),
                block.headerRange()));
        passProviders(child);
        List<Address> members = new ArrayList<>(List.of(address));
        members.addAll(new ModuleDecoder(child, tree, problems).decode(inputs(child)));
        inCaller.accept(new Completion(address.completion(), members, block.headerRange()));
    }

    private Optional<Attribute> meta(String name) {
        return child == null ? block.body().attribute(name) : child.metaArgument(block, name);
    }

    private Map<String, Input> inputs(LoadedModule module) {
        Vocabulary vocabulary = checkNames(module);
        Map<String, Input> inputs = new HashMap<>();
        Map<String, Attribute> arguments = block.body().attributes().stream()
                .filter(given -> !given.name().equals("source") && !given.name().equals("providers"))
                .collect(Collectors.toMap(Attribute::name, given -> given));
        for (Variable variable : module.source.variables.values()) {
            Attribute given = arguments.get(variable.name());
            if (given != null) {
                variable.deprecation(given.nameRange()).ifPresent(problems::add);
                ReferenceChecker references = new ReferenceChecker(caller, problems);
                Argument value = references.argument(given, site);
                inputs.put(
                        variable.name(),
                        new Input(
                                new VariableAddress(module.path, variable.name()),
                                variable,
                                value,
                                references.dependencies(),
                                given.nameRange()));
            } else if (variable.isRequired()) {
                vocabulary.require(variable.name(), block, problems);
            }
        }
        return inputs;
    }

    private Vocabulary checkNames(LoadedModule module) {
        Set<String> names = new HashSet<>(VOCABULARY.arguments());
        names.addAll(module.source.variables.keySet());
        block.body().attributes().stream()
                .map(Attribute::name)
                .filter(module.source.files::mayHaveLost)
                .forEach(names::add);
        Set<String> unsupported = new HashSet<>(VOCABULARY.unsupported());
        unsupported.removeAll(names);
        Vocabulary vocabulary = new Vocabulary("module \"" + address.name() + "\"", names, Set.of(), unsupported);
        vocabulary.check(block.body(), problems);
        boolean local = new Constants(problems)
                .text(block.body(), "source")
                .filter(text -> new SourceAddress(text, block.range()).isLocal())
                .isPresent();
        meta("version")
                .filter(given -> local)
                .ifPresent(given -> problems.error(
                        "Invalid version", "Only a module from a registry can have a version.", given.nameRange()));
        return vocabulary;
    }

    private void passProviders(LoadedModule module) {
        Set<ProviderName> missing = new LinkedHashSet<>(module.source.providers.expected);
        for (Expression.Item item : providerItems()) {
            Optional<ProviderName> inner = ProviderName.of(item.key(), problems);
            Optional<ProviderName> outer = ProviderName.of(item.value(), problems);
            inner.ifPresent(missing::remove);
            if (inner.isPresent() && outer.isPresent()) {
                pass(module, inner.get(), outer.get(), item);
            }
        }
        missing.removeIf(name -> name.alias().isEmpty() || module.source.providers.configured.containsKey(name));
        if (!missing.isEmpty()) {
            problems.error(
                    "Missing provider configuration",
                    "The module expects "
                            + missing.stream().map(ProviderName::toString).collect(Collectors.joining(", "))
                            + ". Pass each in the providers argument.",
                    block.headerRange());
        }
    }

    private List<Expression.Item> providerItems() {
        Optional<Expression> given = meta("providers").map(Attribute::expression);
        if (given.orElse(null) instanceof Expression.ObjectConstructor object) {
            return object.items();
        }
        given.ifPresent(other -> problems.error(
                "Invalid providers", "providers takes a map written out, such as { aws = aws.east }.", other.range()));
        return List.of();
    }

    private void pass(LoadedModule module, ProviderName inner, ProviderName outer, Expression.Item item) {
        String wanted = module.source.providers.source(inner.localName());
        String offered = caller.source.providers.source(outer.localName());
        if (!wanted.equals(offered)) {
            problems.error(
                    "Wrong kind of provider",
                    "In the module, " + inner + " is " + wanted + ", but " + outer + " is " + offered + ".",
                    item.value().range());
        }
        // A name that means nothing is reported here, and not again wherever the module uses it.
        String configuration =
                caller.provider(outer, item.value().range(), problems).orElse(outer.toString());
        if (module.passedProviders.put(inner, configuration) != null) {
            problems.error(
                    "Duplicate provider",
                    inner + " is passed twice.",
                    item.key().range());
        }
    }
}

package dev.slipway.configuration.decoding;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.OutputAddress;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Check;
import dev.slipway.configuration.blocks.Condition;
import dev.slipway.configuration.blocks.Content;
import dev.slipway.configuration.blocks.Input;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.PluginBlock;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Validation;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.hcl.eval.TypeExpressions;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.value.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one module, and through its calls those inside it, into nodes of the tree. */
final class ModuleDecoder {
    private static final Vocabulary OUTPUT = new Vocabulary(
            "an output block",
            Set.of("value", "type", "description", "sensitive", "ephemeral", "deprecated", "depends_on"),
            Set.of("precondition"),
            Set.of());
    private static final Vocabulary CHECK =
            new Vocabulary("a check block", Set.of(), Set.of("data", "assert"), Set.of());

    private final LoadedModule module;
    private final Declarations declarations;
    private final ModuleTree tree;
    private final Problems problems;
    private final Constants constants;
    private final List<Address> members = new ArrayList<>();

    ModuleDecoder(LoadedModule module, ModuleTree tree, Problems problems) {
        this.module = module;
        this.declarations = module.source.declarations;
        this.tree = tree;
        this.problems = problems;
        this.constants = new Constants(problems);
    }

    /** Takes the inputs that the module's call sets, and gives the addresses of the module's own nodes. */
    List<Address> decode(Map<String, Input> given) {
        tree.origins.put(module.path, module.origin);
        module.source.variables.values().forEach(variable -> variable(variable, given.get(variable.name())));
        module.source.providers.configured.forEach(this::provider);
        declarations.locals.values().forEach(this::local);
        declarations.resources.forEach(
                (address, block) -> add(ResourceDecoder.decode(module, address, block, problems)));
        declarations.ephemerals.forEach((name, block) -> add(ResourceDecoder.ephemeral(module, name, block, problems)));
        declarations.calls.forEach(
                (name, block) -> new ModuleCallDecoder(module, name, block, problems).decode(tree, this::add));
        declarations.outputs.forEach(this::output);
        declarations.checks.forEach(this::check);
        RefactoringDecoder refactoring = new RefactoringDecoder(module, problems);
        module.source.blocks("moved").forEach(block -> refactoring.moved(block).ifPresent(tree.moves::add));
        module.source
                .blocks("removed")
                .forEach(block -> refactoring.removed(block).ifPresent(tree.removals::add));
        if (!module.path.isRoot()) {
            module.source
                    .blocks("import")
                    .forEach(block -> problems.error(
                            "Import in a module",
                            "An import block belongs in the root module, from where it can name a resource of any module.",
                            block.headerRange()));
        }
        return members;
    }

    /** Nothing in a module can be evaluated until its call has said what instances there are. */
    private void add(Node node) {
        members.add(node.address());
        tree.nodes.add(
                module.path.isRoot()
                        ? node
                        : node.withDependencies(
                                Stream.concat(Stream.of(CallAddress.of(module.path)), node.dependencies().stream())
                                        .toList()));
    }

    private void variable(Variable variable, @Nullable Input given) {
        add(
                given != null
                        ? given
                        : new Input(
                                new VariableAddress(module.path, variable.name()),
                                variable,
                                null,
                                List.of(),
                                variable.range()));
        ReferenceChecker references = checker();
        Body body = requireNonNull(declarations.variables.get(variable.name())).body();
        List<Condition> conditions = new ConditionDecoder(references, problems).validations(variable.name(), body);
        if (!conditions.isEmpty()) {
            add(new Validation(
                    part(PartAddress.Kind.VALIDATION, variable.name()),
                    conditions,
                    references.dependencies(),
                    variable.range()));
        }
    }

    /** A built-in cloud and its plugin share one block, and each reads it by its own schema. */
    private void provider(ProviderName name, Block block) {
        Providers providers = module.source.providers;
        Plugins plugins = module.source.plugins;
        String source = providers.source(name.localName());
        String configuration = module.spell(source, name);
        Optional<BlockSchema> builtIn =
                providers.cloud(name.localName()).map(cloud -> cloud.schema().arguments());
        List<Lack> lacks = builtIn.map(schema -> Lack.in(block.body(), schema)).orElse(List.of());
        lacks.forEach(lack -> module.needs.lackInProviderBlock(configuration, lack));
        if (!plugins.isSettled()) {
            lacks.forEach(lack -> problems.add(lack.note("the provider \"" + name.localName() + "\"")));
        }
        if (builtIn.isPresent() && lacks.isEmpty()) {
            provider(
                    part(PartAddress.Kind.PROVIDER, name.toString()),
                    new ProviderBlock.Key(configuration, false),
                    builtIn.get(),
                    block);
        }
        PartAddress forPlugin = part(PartAddress.Kind.PLUGIN, "provider." + name);
        Optional<BlockSchema> described = plugins.providerBlock(source);
        if (described.isPresent()) {
            provider(forPlugin, new ProviderBlock.Key(configuration, true), described.get(), block);
        } else if (!providers.isBuiltIn(name.localName()) || !lacks.isEmpty()) {
            providerWithoutSchema(forPlugin, block);
        }
    }

    private void provider(PartAddress address, ProviderBlock.Key key, BlockSchema schema, Block block) {
        ReferenceChecker references = checker();
        Content content =
                new ContentDecoder(references, problems).withSchema(block, schema, Providers.BUILT_IN, Site.MODULE);
        add(new ProviderBlock(address, key, schema, content, references.dependencies(), block.headerRange()));
    }

    private void providerWithoutSchema(PartAddress address, Block block) {
        ReferenceChecker references = checker();
        Optional<Attribute> forEach = block.body().attribute("for_each");
        forEach.ifPresent(given ->
                problems.add(Unsupported.feature("The argument \"for_each\" in a provider block", given.nameRange())));
        Content content = new ContentDecoder(references, problems)
                .withoutSchema(
                        block.body(), Providers.META_ARGUMENTS, Site.MODULE.repeated(false, forEach.isPresent()));
        add(new PluginBlock(address, content, references.dependencies(), block.headerRange()));
    }

    private void local(Attribute attribute) {
        ReferenceChecker references = checker();
        Argument value = references.argument(attribute, Site.MODULE);
        add(new Local(
                new LocalAddress(module.path, attribute.name()),
                value,
                references.dependencies(),
                attribute.nameRange()));
    }

    private void output(String name, Block block) {
        Body body = block.body();
        OUTPUT.check(body, problems);
        ReferenceChecker references = checker();
        Argument value = OUTPUT.require("value", block, problems)
                .map(given -> references.argument(given, Site.MODULE))
                .orElseGet(() -> Argument.unknown("value", block.headerRange()));
        List<Condition> preconditions =
                new ConditionDecoder(references, problems).conditions(body, "precondition", Site.MODULE);
        body.attribute("depends_on").ifPresent(references::dependsOn);
        boolean ephemeral = constants.flag(body, "ephemeral").orElse(false);
        if (ephemeral && module.path.isRoot()) {
            problems.error(
                    "Ephemeral output in the root module",
                    "The root module's outputs are stored, so they cannot be ephemeral.",
                    block.headerRange());
        }
        // Checked here; whatever refers to the output shows it.
        constants.text(body, "deprecated");
        add(new Output(
                new OutputAddress(module.path, name),
                value,
                body.attribute("type")
                        .flatMap(given -> problems.attempt(() -> TypeExpressions.parse(given.expression())))
                        .orElse(Type.DYNAMIC),
                constants.text(body, "description").orElse(null),
                constants.flag(body, "sensitive").orElse(false) || ephemeral,
                preconditions,
                references.dependencies(),
                block.headerRange()));
    }

    private void check(String name, Block block) {
        Body body = block.body();
        CHECK.check(body, problems);
        body.blocksOfType("data").stream()
                .skip(1)
                .forEach(extra -> problems.error(
                        "Too many data blocks", "A check block may hold one data source.", extra.headerRange()));
        if (body.blocksOfType("assert").isEmpty()) {
            problems.error(
                    "Missing assert block", "A check block needs at least one assert block.", block.headerRange());
        }
        ReferenceChecker references = checker();
        List<Condition> assertions =
                new ConditionDecoder(references, problems).conditions(body, "assert", Site.MODULE.inCheck(name));
        add(new Check(part(PartAddress.Kind.CHECK, name), assertions, references.dependencies(), block.headerRange()));
    }

    private PartAddress part(PartAddress.Kind kind, String name) {
        return new PartAddress(module.path, kind, name);
    }

    private ReferenceChecker checker() {
        return new ReferenceChecker(module, problems);
    }
}

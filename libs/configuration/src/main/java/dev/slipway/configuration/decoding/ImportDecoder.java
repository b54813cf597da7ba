package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.PartAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.ImportBlock;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.syntax.Attribute;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import dev.slipway.hcl.syntax.Expression;
import dev.slipway.hcl.syntax.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the root module's {@code import} blocks. */
final class ImportDecoder {
    private static final Vocabulary IMPORT =
            new Vocabulary("an import block", Set.of("to", "id", "for_each", "provider"), Set.of(), Set.of("identity"));

    private final LoadedModule root;
    private final Problems problems;

    /** An address whose keys are still expressions. */
    private record Destination(ResourceAddress resource, List<Optional<Expression>> keys) {}

    ImportDecoder(LoadedModule root, Problems problems) {
        this.root = root;
        this.problems = problems;
    }

    /** Adds a node for each block, and makes its target depend on it. */
    void addTo(List<Node> nodes) {
        List<ImportBlock> imports = new ArrayList<>();
        List<Block> blocks = root.source.blocks("import");
        for (int index = 0; index < blocks.size(); index++) {
            decode(blocks.get(index), index).ifPresent(imports::add);
        }
        Map<Address, List<ImportBlock>> byTarget = imports.stream().collect(Collectors.groupingBy(ImportBlock::target));
        nodes.replaceAll(node -> !byTarget.containsKey(node.address())
                ? node
                : node.withDependencies(Stream.concat(
                                node.dependencies().stream(),
                                byTarget.get(node.address()).stream().map(ImportBlock::address))
                        .toList()));
        nodes.addAll(imports);
    }

    private Optional<ImportBlock> decode(Block block, int index) {
        Body body = block.body();
        Labels.check(block, problems);
        IMPORT.check(body, problems);
        ReferenceChecker references = new ReferenceChecker(root, problems);
        Optional<Argument> forEach = body.attribute("for_each").map(given -> references.argument(given, Site.MODULE));
        Site site = Site.MODULE.repeated(false, forEach.isPresent());
        Optional<Argument> id = body.attribute("identity").isPresent()
                ? Optional.empty()
                : IMPORT.require("id", block, problems).map(given -> references.argument(given, site));
        Optional<Destination> to = IMPORT.require("to", block, problems)
                .flatMap(given -> problems.attempt(() -> destination(given.expression())))
                .filter(destination -> isDeclared(destination.resource(), block));
        if (id.isEmpty() || to.isEmpty()) {
            return Optional.empty();
        }
        List<Optional<Argument>> keys = to.get().keys().stream()
                .map(key -> key.map(
                        given -> references.argument(new Attribute("to", given, given.range(), given.range()), site)))
                .toList();
        // The blocks of a JSON array may share a place.
        PartAddress address = new PartAddress(
                ModulePath.ROOT, PartAddress.Kind.IMPORT, block.headerRange() + " (number " + (index + 1) + ")");
        return Optional.of(new ImportBlock(
                address,
                to.get().resource(),
                keys,
                id.get(),
                forEach.orElse(null),
                references.dependencies(),
                block.headerRange()));
    }

    private boolean isDeclared(ResourceAddress target, Block block) {
        ResourceAddress relative = Declarations.address(Mode.MANAGED, target.type(), target.name());
        LoadedModule module = root;
        for (String call : target.module().calls()) {
            LoadedModule child = module.children.get(call);
            if (child == null) {
                return !module.source.declarations.calls.containsKey(call) && undeclared(module, call, target, block);
            }
            module = child;
        }
        if (!module.source.declarations.resources.containsKey(relative)) {
            return undeclared(module, target.name(), target, block);
        }
        Optional<String> own = module.provider(module.source.providerOf(relative));
        block.body()
                .attribute("provider")
                .map(Attribute::expression)
                .ifPresent(given -> ProviderName.of(given, problems)
                        .flatMap(name -> root.provider(name, given.range(), problems))
                        .filter(named -> own.isPresent() && !own.get().equals(named))
                        .ifPresent(named -> problems.error(
                                "Wrong provider for the import",
                                target + " uses " + own.orElseThrow() + ". Leave this argument out.",
                                given.range())));
        return true;
    }

    private boolean undeclared(LoadedModule module, String name, ResourceAddress target, Block block) {
        if (!module.source.files.mayHaveLost(name)) {
            problems.error(
                    "Import target does not exist",
                    "The configuration has no resource block for " + target + ".",
                    block.headerRange());
        }
        return false;
    }

    private static Destination destination(Expression to) {
        if (!(to instanceof Expression.Traversal(Expression.Variable first, List<Step> written, SourceRange range))) {
            throw invalid(to);
        }
        Deque<Step> steps = new ArrayDeque<>(written);
        List<Optional<Expression>> keys = new ArrayList<>();
        ModulePath module = ModulePath.ROOT;
        String word = first.name();
        while (word.equals("module")) {
            module = module.child(name(steps, to));
            keys.add(key(steps));
            word = name(steps, to);
        }
        ResourceAddress resource = new ResourceAddress(module, Mode.MANAGED, word, name(steps, to));
        keys.add(key(steps));
        if (!steps.isEmpty()) {
            throw invalid(to);
        }
        return new Destination(resource, keys);
    }

    private static String name(Deque<Step> steps, Expression to) {
        if (steps.poll() instanceof Step.GetAttribute attribute) {
            return attribute.name();
        }
        throw invalid(to);
    }

    private static Optional<Expression> key(Deque<Step> steps) {
        if (steps.peek() instanceof Step.Index index) {
            steps.remove();
            return Optional.of(index.key());
        }
        return Optional.empty();
    }

    private static DiagnosticException invalid(Expression to) {
        return DiagnosticException.error(
                "Invalid address",
                "\"to\" is the address of one instance of a managed resource, such as terraform_data.example[each.key].",
                to.range());
    }
}

package dev.slipway.configuration.decoding;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.LocalAddress;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.blocks.Argument;
import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.ModuleOrigin;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.plugins.Needs;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.refactoring.Move;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.hcl.syntax.Expression;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** What the root module and all that it calls declare, with full addresses. */
public final class ModuleTree {
    final List<Node> nodes = new ArrayList<>();
    final List<Move> moves = new ArrayList<>();
    final List<Removal> removals = new ArrayList<>();
    final Map<ModulePath, ModuleOrigin> origins = new HashMap<>();

    private final LoadedModule root;
    private final List<ParsedFiles> files;

    private ModuleTree(LoadedModule root, List<ParsedFiles> files) {
        this.root = root;
        this.files = files;
    }

    public static ModuleTree read(Workspace workspace, Limits limits, Schemas schemas, Problems problems) {
        Problems found = new Problems();
        ModuleLoader loader = new ModuleLoader(workspace, limits, schemas, problems, found);
        ModuleTree tree = new ModuleTree(loader.load(), loader.files());
        new ModuleDecoder(tree.root, tree, found).decode(Map.of());
        new ImportDecoder(tree.root, found).addTo(tree.nodes);
        tree.linkProviders();
        List<ParsedFiles> damaged =
                tree.files.stream().filter(directory -> !directory.isComplete()).toList();
        found.toList().stream()
                .filter(mistake -> damaged.stream().noneMatch(directory -> directory.isInDamagedBlock(mistake)))
                .forEach(problems::add);
        return tree;
    }

    /** The root module's, in the order of declaration. */
    public Map<String, Variable> variables() {
        return Collections.unmodifiableMap(root.source.variables);
    }

    public List<Node> nodes() {
        return Collections.unmodifiableList(nodes);
    }

    public Needs needs() {
        return root.needs;
    }

    public Plugins plugins() {
        return root.source.plugins;
    }

    public List<Move> moves() {
        return Collections.unmodifiableList(moves);
    }

    public List<Removal> removals() {
        return Collections.unmodifiableList(removals);
    }

    public ModuleOrigin origin(ModulePath module) {
        return requireNonNull(origins.get(module));
    }

    /** A backend block in any other module means nothing. */
    public Optional<Backend> backend() {
        return Optional.ofNullable(root.source.backend);
    }

    public Map<String, String> texts() {
        Map<String, String> texts = new LinkedHashMap<>();
        files.forEach(directory -> texts.putAll(directory.texts()));
        return Collections.unmodifiableMap(texts);
    }

    public boolean isComplete() {
        return files.stream().allMatch(ParsedFiles::isComplete);
    }

    /** An expression from elsewhere as a local value of the root module, or a {@link DiagnosticException}. */
    public Local asLocal(Expression expression) {
        Problems problems = new Problems();
        ReferenceChecker references = new ReferenceChecker(root, problems);
        Argument value = references.standalone(expression);
        problems.throwIfErrors();
        return new Local(new LocalAddress(ModulePath.ROOT, ""), value, references.dependencies(), expression.range());
    }

    private void linkProviders() {
        Map<ProviderBlock.Key, Address> blocks = new HashMap<>();
        nodes.stream()
                .filter(ProviderBlock.class::isInstance)
                .map(ProviderBlock.class::cast)
                .forEach(block -> blocks.put(block.key(), block.address()));
        nodes.replaceAll(node -> node instanceof Resource resource && blocks.containsKey(resource.providerKey())
                ? node.withDependencies(
                        Stream.concat(node.dependencies().stream(), Stream.of(blocks.get(resource.providerKey())))
                                .toList())
                : node);
    }
}

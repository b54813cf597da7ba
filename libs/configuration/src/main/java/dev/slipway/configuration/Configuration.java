package dev.slipway.configuration;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.ModuleOrigin;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.ProviderBlock;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.decoding.ModuleTree;
import dev.slipway.configuration.decoding.Schemas;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.graph.Graph;
import dev.slipway.configuration.graph.LateAddresses;
import dev.slipway.configuration.legacy.OlderForm;
import dev.slipway.configuration.plugins.Needs;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.refactoring.Moves;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.configuration.refactoring.Removals;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The root module of a bundle and the modules that it calls, checked but not evaluated. It is immutable. */
public final class Configuration {
    private final ModuleTree tree;
    private final Graph graph;
    private final LateAddresses lateAddresses;
    private final Moves moves;
    private final Removals removals;
    private final Map<String, String> sources;
    private final Limits limits;

    /** With errors, the configuration holds what could be read, and is fit only for finding more errors. */
    public record Loaded(Configuration configuration, List<Diagnostic> diagnostics) {
        public boolean hasErrors() {
            return Diagnostic.hasErrors(diagnostics);
        }

        /** The configuration, or a {@link DiagnosticException} if it had errors. */
        public Configuration orThrow() {
            if (hasErrors()) {
                throw new DiagnosticException(diagnostics);
            }
            return configuration;
        }
    }

    private Configuration(ModuleTree tree, Limits limits, Problems problems) {
        this.tree = tree;
        this.graph = new Graph(tree.nodes(), problems);
        this.moves = new Moves(tree.moves(), problems);
        this.removals = new Removals(tree.removals(), problems);
        this.sources = tree.texts();
        this.limits = limits;
        this.lateAddresses = new LateAddresses(resources(), graph);
        lateAddresses.warn(problems);
    }

    /** Reads the workspace's configuration files, and makes every check that needs no values. */
    public static Loaded load(Workspace workspace, Limits limits) {
        return load(workspace, limits, Schemas.BUILT_IN);
    }

    public static Loaded load(Workspace workspace, Limits limits, Schemas schemas) {
        Problems problems = new Problems();
        Configuration configuration =
                new Configuration(ModuleTree.read(workspace, limits, schemas, problems), limits, problems);
        return new Loaded(configuration, OlderForm.summarize(problems.toList()));
    }

    /** The root module's, by name, in the order of declaration. */
    public Map<String, Variable> variables() {
        return tree.variables();
    }

    /** The managed resources and data sources of every module. */
    public List<Resource> resources() {
        return nodesOf(Resource.class).toList();
    }

    /** The root module's. */
    public List<Output> outputs() {
        return nodesOf(Output.class)
                .filter(output -> output.address().module().isRoot())
                .toList();
    }

    public Optional<Resource> resource(ResourceAddress address) {
        return graph.node(address).map(Resource.class::cast);
    }

    /** The blocks of the built-in clouds and of the plugins. One that both read is here twice. */
    public List<ProviderBlock> providers() {
        return nodesOf(ProviderBlock.class).toList();
    }

    public Needs needs() {
        return tree.needs();
    }

    public Plugins plugins() {
        return tree.plugins();
    }

    public Graph graph() {
        return graph;
    }

    public LateAddresses lateAddresses() {
        return lateAddresses;
    }

    public Moves moves() {
        return moves;
    }

    /** The {@code removed} block that covers a stored instance. */
    public Optional<Removal> removal(InstanceAddress instance) {
        return removals.of(instance);
    }

    public List<Removal> removals() {
        return tree.removals();
    }

    /** Only for a module that the configuration has. */
    public ModuleOrigin origin(ModulePath module) {
        return tree.origin(module);
    }

    public Optional<Backend> backend() {
        return tree.backend();
    }

    /** The text of each configuration file, for showing diagnostics. Variable files are not among them. */
    public Map<String, String> sources() {
        return sources;
    }

    /** False if a file could not be read in full, so that declarations may be missing. */
    public boolean isComplete() {
        return tree.isComplete();
    }

    public Limits limits() {
        return limits;
    }

    /** Checks an expression as if it were a local value of the root module. Throws a {@link DiagnosticException}. */
    public Local asLocal(Expression expression) {
        return tree.asLocal(expression);
    }

    private <T extends Node> Stream<T> nodesOf(Class<T> kind) {
        return tree.nodes().stream()
                .map(node -> graph.node(node.address()).orElseThrow())
                .filter(kind::isInstance)
                .map(kind::cast);
    }
}

package dev.slipway.configuration;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.blocks.Local;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Output;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.decoding.ModuleBlocks;
import dev.slipway.configuration.decoding.ModuleDecoder;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.graph.Graph;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The root module of a bundle, checked but not evaluated. It is immutable. */
public final class Configuration {
    private final ModuleBlocks blocks;
    private final Graph graph;
    private final ParsedFiles files;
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

    private Configuration(ModuleBlocks blocks, Graph graph, ParsedFiles files, Limits limits) {
        this.blocks = blocks;
        this.graph = graph;
        this.files = files;
        this.limits = limits;
    }

    /** Reads the workspace's {@code .tf} files, and makes every check that needs no values. */
    public static Loaded load(Workspace workspace, Limits limits) {
        Problems problems = new Problems();
        ParsedFiles files = ParsedFiles.read(workspace.tree(), "", limits.fileBytes(), limits.nestingDepth(), problems);
        ModuleBlocks blocks = ModuleDecoder.decode(files, problems);
        Graph graph = new Graph(blocks.nodes(), problems);
        return new Loaded(new Configuration(blocks, graph, files, limits), problems.toList());
    }

    /** By name, in the order of declaration. */
    public Map<String, Variable> variables() {
        return blocks.variables();
    }

    public List<Local> locals() {
        return nodesOf(Local.class);
    }

    public List<Resource> resources() {
        return nodesOf(Resource.class);
    }

    public List<Output> outputs() {
        return nodesOf(Output.class);
    }

    public Optional<Resource> resource(ResourceAddress address) {
        return graph.node(address).map(Resource.class::cast);
    }

    public Graph graph() {
        return graph;
    }

    public Optional<Backend> backend() {
        return Optional.ofNullable(blocks.backend());
    }

    /** The text of each configuration file, for showing diagnostics. Variable files are not among them. */
    public Map<String, String> sources() {
        return files.texts();
    }

    /** False if a file could not be read in full, so that declarations may be missing. */
    public boolean isComplete() {
        return files.isComplete();
    }

    public Limits limits() {
        return limits;
    }

    private <T extends Node> List<T> nodesOf(Class<T> kind) {
        return blocks.nodes().stream().filter(kind::isInstance).map(kind::cast).toList();
    }
}

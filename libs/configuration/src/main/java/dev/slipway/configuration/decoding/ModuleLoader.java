package dev.slipway.configuration.decoding;

import dev.slipway.configuration.Limits;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.blocks.ModuleOrigin;
import dev.slipway.configuration.files.Workspace;
import dev.slipway.configuration.legacy.Age;
import dev.slipway.configuration.modules.ModuleLocator;
import dev.slipway.configuration.modules.ShownTree;
import dev.slipway.configuration.modules.SourceAddress;
import dev.slipway.configuration.modules.VersionConstraint;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.shapes.Shapes;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.hcl.syntax.Block;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads the root module and every module that it calls, at any depth. */
final class ModuleLoader {
    /** A directory counts once for each call, so a few small files that call each other twice over reach these. */
    private static final int MOST_DECLARATIONS = 200_000;

    private static final long MOST_CHARACTERS = 64L * 1024 * 1024;

    private final Workspace workspace;
    private final Limits limits;
    private final Schemas schemas;
    private final ModuleLocator locator;
    private final Problems syntax;
    private final Problems problems;
    private final Constants constants;
    private final Map<String, ModuleSource> sources = new LinkedHashMap<>();
    private final Map<LocalCall, Optional<ModuleOrigin>> followed = new HashMap<>();
    private final Set<ModuleSource> ancestors = new HashSet<>();
    private long declarations;
    private long characters;
    private boolean presumedOlder;

    private record LocalCall(ModuleOrigin caller, String name) {}

    /** Mistakes in reading and parsing go to {@code syntax}, and the rest to {@code problems}. */
    ModuleLoader(Workspace workspace, Limits limits, Schemas schemas, Problems syntax, Problems problems) {
        this.workspace = workspace;
        this.limits = limits;
        this.schemas = schemas;
        this.locator = new ModuleLocator(workspace, limits.fileBytes());
        this.syntax = syntax;
        this.problems = problems;
        this.constants = new Constants(problems);
    }

    LoadedModule load() {
        LoadedModule root = loadTree();
        List<Age> ages = files().stream().map(ParsedFiles::age).toList();
        if (root.source.files.age() == Age.MODERN || !ages.contains(Age.OLDER) || !ages.contains(Age.EITHER)) {
            return root;
        }
        // One module that only Terraform 0.11 can read settles what the others mean, and it may have been read last.
        presumedOlder = true;
        sources.clear();
        ancestors.clear();
        declarations = 0;
        characters = 0;
        return loadTree();
    }

    private LoadedModule loadTree() {
        LoadedModule root = new LoadedModule(ModulePath.ROOT, ModuleOrigin.ROOT, source(ModuleOrigin.ROOT), null);
        try {
            loadCalls(root);
        } catch (DiagnosticException tooLarge) {
            problems.addAll(tooLarge.diagnostics());
            root.children.clear();
        }
        return root;
    }

    List<ParsedFiles> files() {
        return sources.values().stream().map(source -> source.files).toList();
    }

    private void loadCalls(LoadedModule module) {
        ancestors.add(module.source);
        module.source.declarations.calls.forEach((name, block) ->
                locate(module, name, block).ifPresent(origin -> loadChild(module, name, block, origin)));
        ancestors.remove(module.source);
    }

    private void loadChild(LoadedModule module, String name, Block block, ModuleOrigin origin) {
        ModuleSource source = source(origin);
        if (ancestors.contains(source)) {
            problems.error(
                    "Module includes itself",
                    "This block calls the directory " + origin.directory()
                            + " from inside the module that is in that directory, which would never end.",
                    block.headerRange());
            return;
        }
        ModulePath path = module.path.child(name);
        spend(path, source, block);
        LoadedModule child = new LoadedModule(path, origin, source, module);
        module.children.put(name, child);
        loadCalls(child);
    }

    private void spend(ModulePath path, ModuleSource source, Block block) {
        declarations += source.size;
        characters += source.length;
        if (path.calls().size() > limits.nestingDepth()) {
            throw DiagnosticException.error(
                    "Modules nested too deeply",
                    "This call passes the limit of " + limits.nestingDepth() + " on nesting depth.",
                    block.headerRange());
        }
        if (declarations > MOST_DECLARATIONS || characters > MOST_CHARACTERS) {
            String limit = declarations > MOST_DECLARATIONS
                    ? MOST_DECLARATIONS + " declarations"
                    : MOST_CHARACTERS + " characters";
            throw DiagnosticException.error(
                    "Too many modules",
                    "Counted once for each call, the modules pass the limit of " + limit
                            + ". Use count or for_each in place of many module blocks.",
                    block.headerRange());
        }
    }

    /** A local source leads to the same place on every path through the tree, but each path has a download of its own. */
    private Optional<ModuleOrigin> locate(LoadedModule module, String name, Block block) {
        LocalCall call = new LocalCall(module.origin, name);
        Optional<ModuleOrigin> known = followed.get(call);
        if (known != null) {
            return known;
        }
        Optional<SourceAddress> source = ModuleCallDecoder.VOCABULARY
                .require("source", block, problems)
                .flatMap(given -> constants
                        .text(block.body(), "source")
                        .map(text -> new SourceAddress(text, given.expression().range())));
        Optional<ModuleOrigin> origin = source.flatMap(address -> problems.attempt(
                () -> locator.locate(module.path.child(name), module.origin, address, version(block, address))));
        if (source.filter(address -> !address.isLocal()).isEmpty()) {
            followed.put(call, origin);
        }
        return origin;
    }

    /** With a local source, {@code version} can only be an input. */
    private Optional<VersionConstraint> version(Block block, SourceAddress source) {
        return block.body()
                .attribute("version")
                .filter(given -> !source.isLocal())
                .flatMap(given -> constants
                        .text(block.body(), "version")
                        .map(text ->
                                VersionConstraint.parse(text, given.expression().range())));
    }

    private ModuleSource source(ModuleOrigin origin) {
        return sources.computeIfAbsent(
                workspace.bundlePath("./" + origin.directory()),
                directory -> new ModuleSource(
                        ParsedFiles.read(
                                new ShownTree(workspace),
                                workspace.shownPath(directory),
                                limits,
                                Shapes.file(schemas.plugins()),
                                presumedOlder,
                                syntax),
                        schemas,
                        problems));
    }
}

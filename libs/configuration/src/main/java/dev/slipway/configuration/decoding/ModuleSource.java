package dev.slipway.configuration.decoding;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Backend;
import dev.slipway.configuration.blocks.Variable;
import dev.slipway.configuration.parsing.ParsedFiles;
import dev.slipway.configuration.plugins.Lack;
import dev.slipway.configuration.plugins.Plugins;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.hcl.syntax.Block;
import dev.slipway.hcl.syntax.Body;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One directory of configuration files. It is read once, however many module blocks call it. */
final class ModuleSource {
    private static final Vocabulary FILE = new Vocabulary(
            "a configuration file",
            Set.of(),
            Set.of(
                    "variable",
                    "locals",
                    "resource",
                    "data",
                    "ephemeral",
                    "module",
                    "output",
                    "check",
                    "moved",
                    "removed",
                    "import",
                    "terraform",
                    "provider"),
            Set.of("action"));

    final ParsedFiles files;
    final Declarations declarations;
    final Providers providers;
    final Map<String, Variable> variables = new LinkedHashMap<>();
    final @Nullable Backend backend;

    /** How many things it declares, and the length of its files: what each call of it costs. */
    final int size;

    final long length;

    final Plugins plugins;

    private final Schemas schemas;
    private final Map<ResourceAddress, List<Lack>> lacks = new HashMap<>();
    private final boolean hasEphemeralVariable;

    ModuleSource(ParsedFiles files, Schemas schemas, Problems problems) {
        this.files = files;
        this.schemas = schemas;
        this.plugins = schemas.plugins();
        Constants constants = new Constants(problems);
        declarations = new Declarations(problems);
        providers = new Providers(plugins, constants, problems);
        SettingsDecoder settings = new SettingsDecoder(providers, constants, problems);
        for (Body file : files.bodies()) {
            FILE.check(file, problems);
            declarations.add(file);
            file.blocksOfType("terraform").forEach(settings::add);
        }
        files.bodies().forEach(file -> file.blocksOfType("provider").forEach(providers::configure));
        VariableDecoder decoder = new VariableDecoder(constants, problems);
        declarations.variables.forEach((name, block) -> variables.put(name, decoder.decode(name, block)));
        hasEphemeralVariable = declarations.variables.values().stream()
                .anyMatch(block -> constants.flag(block.body(), "ephemeral").orElse(false));
        backend = settings.backend();
        size = 1
                + declarations.size()
                + blocks("moved").size()
                + blocks("removed").size();
        length = files.texts().values().stream().mapToLong(String::length).sum();
    }

    List<Block> blocks(String type) {
        return files.bodies().stream()
                .flatMap(file -> file.blocksOfType(type).stream())
                .toList();
    }

    boolean hasEphemeralVariable() {
        return hasEphemeralVariable;
    }

    /** Takes a resource as this module names it. */
    ProviderName providerOf(ResourceAddress resource) {
        return Optional.ofNullable(declarations.resources.get(resource))
                .flatMap(block -> block.body().attribute("provider"))
                .flatMap(given -> ProviderName.of(given.expression()))
                .orElseGet(() -> ProviderName.impliedBy(resource.type()));
    }

    /** Empty if the type needs a plugin, as it does when another provider has a type of the same name. */
    Optional<ResourceSchema> builtInSchemaOf(ResourceAddress resource) {
        return schemas.find(resource.mode(), resource.type())
                .filter(schema -> schema.provider()
                        .equals(providers.source(providerOf(resource).localName())));
    }

    /** What a block of a built-in type sets that only the plugin has. */
    List<Lack> lacksOf(ResourceAddress resource) {
        return lacks.computeIfAbsent(
                resource,
                address -> builtInSchemaOf(address)
                        .flatMap(schema -> Optional.ofNullable(declarations.resources.get(address))
                                .map(block -> Lack.in(block.body(), schema.block())))
                        .orElse(List.of()));
    }
}

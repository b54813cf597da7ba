package dev.slipway.configuration.plugins;

import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.decoding.Schemas;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.configuration.schema.ResourceSchema;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.SourceRange;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The schemas of a run's plugins. Until those are {@linkplain #isSettled settled}, needing one is only a note. */
public final class Plugins implements Schemas {
    public static final Plugins UNSETTLED = new Plugins(PluginChoices.NONE, false);

    private record Key(String provider, Mode mode, String type) {}

    private final PluginChoices choices;
    private final boolean settled;
    private final Map<Key, ResourceSchema> types = new LinkedHashMap<>();
    private final Map<String, BlockSchema> providerBlocks = new TreeMap<>();

    public Plugins(PluginChoices choices) {
        this(choices, true);
    }

    private Plugins(PluginChoices choices, boolean settled) {
        this.choices = choices;
        this.settled = settled;
        new TreeMap<>(choices.providers()).forEach((provider, described) -> {
            providerBlocks.put(provider, PluginSchemas.block(described.schema().provider()));
            add(provider, Mode.MANAGED, described.schema().resources());
            add(provider, Mode.DATA, described.schema().dataSources());
        });
    }

    @Override
    public Optional<ResourceSchema> find(Mode mode, String type) {
        return Schemas.BUILT_IN.find(mode, type);
    }

    @Override
    public Plugins plugins() {
        return this;
    }

    public boolean isSettled() {
        return settled;
    }

    public PluginChoices choices() {
        return choices;
    }

    /** Whether a block goes to the plugin although its type is built in. */
    public boolean takes(ResourceAddress resource) {
        return !choices.resources().isEmpty() && choices.resources().containsKey(resource.toString());
    }

    public Optional<ResourceSchema> schema(String provider, Mode mode, String type) {
        return Optional.ofNullable(types.get(new Key(provider, mode, type)));
    }

    /** For parsing, which comes before it is known what provider a block has. */
    public Optional<ResourceSchema> schemaOfAny(Mode mode, String type) {
        return providerBlocks.keySet().stream()
                .flatMap(provider -> schema(provider, mode, type).stream())
                .findFirst();
    }

    public Optional<BlockSchema> providerBlock(String provider) {
        return Optional.ofNullable(providerBlocks.get(provider));
    }

    /** Also for parsing. */
    public Optional<BlockSchema> providerBlockNamed(String name) {
        return providerBlocks.keySet().stream()
                .filter(provider -> provider.endsWith("/" + name))
                .findFirst()
                .flatMap(this::providerBlock);
    }

    public Optional<PluginChoices.Described> described(String provider) {
        return Optional.ofNullable(choices.providers().get(provider));
    }

    /** The mistake of naming a type that its provider does not have. */
    public Diagnostic unknownType(String provider, String kind, String type, SourceRange range) {
        return described(provider)
                .map(found -> Diagnostic.error(
                        "Unknown " + kind,
                        name(found) + " has no " + kind + " named \"" + type + "\"."
                                + Suggestions.didYouMean(type, found.schema().similar()),
                        range))
                .orElseGet(() -> Unsupported.feature("The " + kind + " \"" + type + "\"", range));
    }

    /** The mistake of calling a function, if its provider does not have it. */
    public Optional<Diagnostic> unknownFunction(String provider, String function, SourceRange range) {
        Optional<PluginChoices.Described> found = described(provider);
        if (found.isEmpty()) {
            return Optional.of(Unsupported.feature("The function \"" + function + "\" of " + provider, range));
        }
        Set<String> names = found.get().schema().functions().keySet();
        return names.contains(function)
                ? Optional.empty()
                : Optional.of(Diagnostic.error(
                        "Call to unknown function",
                        name(found.get()) + " has no function named \"" + function + "\"."
                                + Suggestions.didYouMean(function, names),
                        range));
    }

    private static String name(PluginChoices.Described described) {
        return "Version " + described.schema().version() + " of "
                + ProviderSources.shortened(described.plugin().source());
    }

    private void add(String provider, Mode mode, Map<String, PluginSchema.Kind> kinds) {
        kinds.forEach((type, kind) -> types.put(new Key(provider, mode, type), PluginSchemas.resource(provider, kind)));
    }
}

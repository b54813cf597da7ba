package dev.slipway.executor.plugin.protocol;

import com.google.protobuf.ByteString;
import dev.slipway.configuration.schema.BlockSchema;
import dev.slipway.configuration.schema.PluginSchemas;
import dev.slipway.contracts.work.PluginSchema;
import dev.slipway.hcl.diagnostic.Suggestions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** All the schemas of one plugin. A large one has thousands, so each is parsed when it is first needed. */
public final class Catalog {
    private static final int PROVIDER = 1;
    private static final int RESOURCES = 2;
    private static final int DATA_SOURCES = 3;
    private static final int PROVIDER_META = 5;
    private static final int CAPABILITIES = 6;
    private static final int FUNCTIONS = 7;

    private static final int PLANS_DELETIONS = 1;
    private static final int SCHEMA_OPTIONAL = 2;

    private record Name(String provider, String type, boolean data) {}

    private final Schemas schemas;
    private final PluginSchema.Block provider;
    private final Map<String, ByteString> resources;
    private final Map<String, ByteString> dataSources;
    private final Map<String, PluginSchema.Function> functions = new TreeMap<>();
    private final Message capabilities;
    private final boolean takesMeta;
    private final Map<Name, TypeCalls> parsed = new ConcurrentHashMap<>();

    Catalog(Message response, Protocol protocol) {
        this.schemas = new Schemas(protocol);
        this.provider = schemas.kind(response.message(PROVIDER)).block();
        this.resources = response.entries(RESOURCES);
        this.dataSources = response.entries(DATA_SOURCES);
        this.capabilities = response.message(CAPABILITIES);
        this.takesMeta = response.has(PROVIDER_META);
        response.entries(FUNCTIONS)
                .forEach((name, bytes) -> functions.put(name, Schemas.function(Message.parse(bytes))));
    }

    /** Whether it expects to be asked for a plan before it deletes. */
    public boolean plansDeletions() {
        return capabilities.flag(PLANS_DELETIONS);
    }

    /** Whether each of its processes has to be asked for the schemas before anything else. */
    public boolean mustBeAskedFirst() {
        return !capabilities.flag(SCHEMA_OPTIONAL);
    }

    public BlockSchema providerBlock() {
        return PluginSchemas.block(provider);
    }

    public Optional<PluginSchema.Function> function(String name) {
        return Optional.ofNullable(functions.get(name));
    }

    public Optional<TypeCalls> type(String source, String type, boolean data) {
        return Optional.ofNullable((data ? dataSources : resources).get(type))
                .map(bytes -> parsed.computeIfAbsent(
                        new Name(source, type, data),
                        any -> new TypeCalls(
                                type, PluginSchemas.resource(source, schemas.kind(Message.parse(bytes))), takesMeta)));
    }

    public PluginSchema describe(String version, List<String> wantedResources, List<String> wantedDataSources) {
        List<String> similar = new ArrayList<>();
        return new PluginSchema(
                version,
                provider,
                pick(resources, wantedResources, similar),
                pick(dataSources, wantedDataSources, similar),
                functions,
                similar);
    }

    private Map<String, PluginSchema.Kind> pick(
            Map<String, ByteString> all, List<String> wanted, List<String> similar) {
        Map<String, PluginSchema.Kind> kinds = new TreeMap<>();
        for (String type : wanted) {
            ByteString bytes = all.get(type);
            if (bytes == null) {
                Suggestions.closest(type, all.keySet()).ifPresent(similar::add);
            } else {
                kinds.put(type, schemas.kind(Message.parse(bytes)));
            }
        }
        return kinds;
    }
}

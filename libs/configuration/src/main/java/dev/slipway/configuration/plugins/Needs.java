package dev.slipway.configuration.plugins;

import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** What the files say that bears on plugins. It is filled in as they are decoded. Providers go by canonical address. */
public final class Needs {
    /** A version constraint, which has been parsed without a mistake. */
    public record Constraint(String text, SourceRange range) {}

    final Map<String, String> sources = new HashMap<>();
    final Map<String, Set<Constraint>> constraints = new HashMap<>();
    final Map<ResourceAddress, Lack> ofResources = new HashMap<>();
    final Map<String, Lack> ofProviderBlocks = new HashMap<>();
    final Map<String, SourceRange> functions = new TreeMap<>();
    private final Map<ModulePath, Map<String, String>> functionProviders = new HashMap<>();

    /** The first spelling counts, which is the root module's if it has one. */
    public void source(String provider, String written) {
        sources.putIfAbsent(provider, ProviderSources.complete(written));
    }

    public void constraint(String provider, Constraint constraint) {
        constraints.computeIfAbsent(provider, any -> new LinkedHashSet<>()).add(constraint);
    }

    public void lack(ResourceAddress resource, Lack lack) {
        ofResources.putIfAbsent(resource, lack);
    }

    public void lackInProviderBlock(String configuration, Lack lack) {
        ofProviderBlocks.putIfAbsent(configuration, lack);
    }

    public void function(ModulePath module, String localName, String provider, SourceRange call) {
        functions.putIfAbsent(provider, call);
        functionProviders.computeIfAbsent(module, any -> new HashMap<>()).put(localName, provider);
    }

    public boolean callsFunctions() {
        return !functions.isEmpty();
    }

    /** The provider whose functions a module calls under this name. */
    public Optional<String> functionProvider(ModulePath module, String localName) {
        return Optional.ofNullable(
                functionProviders.getOrDefault(module, Map.of()).get(localName));
    }
}

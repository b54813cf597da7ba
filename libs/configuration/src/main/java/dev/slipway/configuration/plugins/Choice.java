package dev.slipway.configuration.plugins;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.files.FileTree;
import dev.slipway.configuration.modules.VersionConstraint;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.schema.BuiltInSchemas;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.DescribePlugin;
import dev.slipway.contracts.work.Plugin;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which blocks go to a plugin, and so what has to be asked of which plugins before a run can be planned. */
public final class Choice {
    /**
     * One plugin to find.
     *
     * @param place the first block or call that needs it; absent if only objects without a block do
     * @param pool that of such an object, if nothing else needs it
     */
    public record Request(
            String provider,
            DescribePlugin question,
            @Nullable SourceRange place,
            @Nullable String pool) {}

    /** What is wanted of one provider so far. */
    private static final class Wanted {
        final SortedSet<String> resources = new TreeSet<>();
        final SortedSet<String> dataSources = new TreeSet<>();

        @Nullable
        SourceRange place;

        @Nullable
        ResourceOrigin orphan;
    }

    private final Configuration configuration;
    private final Needs needs;
    private final Set<String> preferred;
    private final Set<ResourceAddress> madeByPlugin = new HashSet<>();
    private final Set<ResourceAddress> madeByBuiltIn = new HashSet<>();
    private final SortedMap<String, Wanted> wanted = new TreeMap<>();
    private final SortedMap<String, String> reasons = new TreeMap<>();
    private final Problems problems = new Problems();

    /**
     * Throws a {@link DiagnosticException} if a block needs a plugin for objects that a built-in provider has made.
     *
     * @param configuration loaded without plugins
     * @param preferred the providers whose plugins the operator prefers, by name or source address
     */
    public Choice(Configuration configuration, StackState state, Set<String> preferred) {
        this.configuration = configuration;
        this.needs = configuration.needs();
        this.preferred = preferred.stream()
                .map(ProviderSources::canonical)
                .filter(provider -> !provider.equals(BuiltInSchemas.TERRAFORM_PROVIDER))
                .collect(Collectors.toSet());
        if (concernsPlugins(state)) {
            state.resources().forEach(this::noteStored);
            state.intents().forEach(intent -> madeByBuiltIn.add(destination(InstanceAddress.parse(intent.address()))));
            configuration.resources().forEach(this::choose);
            needs.functions.forEach(this::want);
            wanted.remove(BuiltInSchemas.TERRAFORM_PROVIDER);
            problems.throwIfErrors();
        }
    }

    /** By address, why each block of a built-in type goes to the plugin. */
    public Map<String, String> reasons() {
        return Collections.unmodifiableMap(reasons);
    }

    /** Throws a {@link DiagnosticException} if the lock file among the files is damaged, or contradicts them. */
    public List<Request> requests(FileTree files) {
        if (wanted.isEmpty()) {
            return List.of();
        }
        LockFile lock = LockFile.read(files, configuration.limits());
        List<Request> requests = new ArrayList<>();
        wanted.forEach((provider, types) -> requests.add(new Request(
                provider,
                new DescribePlugin(
                        plugin(provider, types.orphan, lock),
                        List.copyOf(types.resources),
                        List.copyOf(types.dataSources)),
                types.place,
                types.place == null ? requireNonNull(types.orphan).pool() : null)));
        problems.throwIfErrors();
        return requests;
    }

    /** It spares most runs the reading of every stored address. */
    private boolean concernsPlugins(StackState state) {
        return !(preferred.isEmpty() && needs.ofResources.isEmpty() && needs.ofProviderBlocks.isEmpty())
                || needs.callsFunctions()
                || !configuration.resources().stream().allMatch(Resource::hasSchema)
                || state.resources().stream().anyMatch(stored -> stored.origin().byPlugin());
    }

    private void noteStored(StoredResource stored) {
        InstanceAddress address = ObjectAddress.parse(stored.address()).instance();
        ResourceAddress block = destination(address);
        boolean claimed = configuration.resource(block).isPresent();
        if (stored.origin().byPlugin() && !claimed) {
            Wanted types = wanted.computeIfAbsent(
                    ProviderSources.canonical(stored.origin().provider()), any -> new Wanted());
            types.resources.add(address.type());
            types.orphan = stored.origin();
        } else if (stored.origin().byPlugin() && block.type().equals(address.type())) {
            madeByPlugin.add(block);
        } else if (stored.object().stateFields() == null) {
            // A pushed object has its fields until a built-in provider has read it, and until then either kind can have
            // it.
            madeByBuiltIn.add(block);
        }
    }

    private ResourceAddress destination(InstanceAddress address) {
        return configuration.moves().destination(address).resource();
    }

    private void choose(Resource resource) {
        ResourceAddress address = resource.address();
        Lack own = needs.ofResources.get(address);
        if (resource.hasSchema() || own != null) {
            Optional<String> reason =
                    reason(resource, own == null ? needs.ofProviderBlocks.get(resource.provider()) : own);
            if (reason.isEmpty()) {
                return;
            }
            reasons.put(address.toString(), reason.get());
        }
        Wanted types = want(resource.providerSource(), resource.range());
        (address.mode() == Mode.MANAGED ? types.resources : types.dataSources).add(resource.type());
    }

    private Optional<String> reason(Resource resource, @Nullable Lack lack) {
        ResourceAddress address = resource.address();
        boolean staysBuiltIn = madeByBuiltIn.contains(address) && !madeByPlugin.contains(address);
        if (lack != null && staysBuiltIn) {
            problems.error(
                    "Made by the built-in provider",
                    "The built-in provider made " + address + ", so it stays with that one, which lacks "
                            + lack.subject()
                            + ". To hand it to the plugin, take it out with slipway state rm and add an import block,"
                            + " or give the block a new name, which replaces it.",
                    lack.range());
            return Optional.empty();
        }
        if (lack != null) {
            return Optional.of("the built-in provider lacks " + lack.subject());
        }
        if (madeByPlugin.contains(address)) {
            return Optional.of("the plugin made it");
        }
        return !staysBuiltIn && preferred.contains(resource.providerSource())
                ? Optional.of("the operator prefers it")
                : Optional.empty();
    }

    private Wanted want(String provider, SourceRange place) {
        Wanted types = wanted.computeIfAbsent(provider, any -> new Wanted());
        types.place = requireNonNullElse(types.place, place);
        return types;
    }

    private Plugin plugin(String provider, @Nullable ResourceOrigin orphan, LockFile lock) {
        String stored = orphan == null
                ? provider
                : orphan.plugin() == null ? orphan.provider() : orphan.plugin().source();
        String source = needs.sources.getOrDefault(provider, ProviderSources.complete(stored));
        Set<Needs.Constraint> constraints = needs.constraints.getOrDefault(provider, Set.of());
        String all = constraints.stream()
                .map(constraint -> constraint.text().strip())
                .distinct()
                .collect(Collectors.joining(", "));
        Optional<LockFile.Entry> locked = lock.find(source);
        locked.ifPresent(entry -> constraints.forEach(constraint -> check(entry, constraint)));
        return locked.map(entry -> new Plugin(entry.source(), all, entry.version(), entry.hashes()))
                .orElseGet(() -> new Plugin(source, all, null, List.of()));
    }

    private void check(LockFile.Entry entry, Needs.Constraint constraint) {
        if (!VersionConstraint.parse(constraint.text(), constraint.range()).allows(entry.version())) {
            problems.error(
                    "Locked version not allowed",
                    entry.range().file() + " has version " + entry.version() + " of "
                            + ProviderSources.shortened(entry.source())
                            + ", which does not fit \"" + constraint.text()
                            + "\". Run init -upgrade with Terraform or OpenTofu, or take the provider out of that file.",
                    constraint.range());
        }
    }
}

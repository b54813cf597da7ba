package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.Configuration;
import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.blocks.Repetition;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import dev.slipway.configuration.problems.Unsupported;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state's objects at the addresses that the configuration's moves give them, and what planning learns about each. */
final class Inventory {
    /** One stored object. */
    static final class Item {
        final ObjectAddress address;
        final StoredResource original;
        final StoredResource stored;

        /** How the state is to have it when the changes begin; absent if it is gone, or is to be forgotten. */
        @Nullable
        StoredResource current;

        /** An instance of the configuration stands for it. */
        boolean claimed;

        Item(ObjectAddress address, StoredResource original, StoredResource stored) {
            this.address = address;
            this.original = original;
            this.stored = stored;
            this.current = stored;
        }

        /** Has the calls about it, its deletion too, made with this {@code provider} block. */
        void useProvider(@Nullable String arguments) {
            current = requireNonNull(current).withProviderArguments(arguments);
        }

        @Nullable
        String movedFrom() {
            return original.address().equals(stored.address())
                    ? null
                    : ObjectAddress.parse(original.address()).instance().toString();
        }
    }

    private final Configuration configuration;
    private final Problems problems;
    private final Collection<StateEdit> settled;
    private final SortedMap<ObjectAddress, Item> items = new TreeMap<>();

    /** Takes the problems to which it adds its warnings, and throws a {@link DiagnosticException} for an ambiguous move. */
    Inventory(StackState state, Collection<StateEdit> settled, Configuration configuration, Problems problems) {
        this.settled = settled;
        this.configuration = configuration;
        this.problems = problems;
        SortedMap<ObjectAddress, StoredResource> placed = place(Stream.concat(
                        state.resources().stream(), settled.stream().flatMap(edit -> Stream.ofNullable(edit.to())))
                .toList());
        Map<String, Set<String>> renamed = new HashMap<>();
        placed.forEach((address, original) -> {
            if (!address.toString().equals(original.address())) {
                renamed.computeIfAbsent(
                                ObjectAddress.parse(original.address())
                                        .instance()
                                        .resource()
                                        .toString(),
                                name -> new TreeSet<>())
                        .add(address.instance().resource().toString());
            }
        });
        Set<String> remaining = renamed.isEmpty()
                ? Set.of()
                : placed.keySet().stream()
                        .map(address -> address.instance().resource().toString())
                        .collect(Collectors.toSet());
        renamed.forEach((name, names) -> {
            if (remaining.contains(name)) {
                names.add(name);
            }
        });
        placed.forEach((address, original) -> items.put(
                address,
                new Item(
                        address,
                        original,
                        PluginObjects.adapt(
                                original.at(address.toString())
                                        .with(origin(address, original, renamed), original.teardown()),
                                address.instance(),
                                configuration))));
    }

    Optional<Item> current(InstanceAddress address) {
        return Optional.ofNullable(items.get(ObjectAddress.current(address)));
    }

    Collection<Item> items() {
        return items.values();
    }

    /** What makes the state agree with all that is known of its objects. */
    List<StateEdit> edits() {
        Set<String> adopted = settled.stream()
                .flatMap(edit -> Stream.ofNullable(edit.to()))
                .map(StoredResource::address)
                .collect(Collectors.toSet());
        return Stream.concat(
                        settled.stream().map(edit -> new StateEdit(null, null, edit.settles())),
                        items.values().stream()
                                .filter(item -> adopted.contains(item.original.address())
                                        || !item.original.equals(item.current))
                                .map(item -> new StateEdit(
                                        adopted.contains(item.original.address()) ? null : item.original.address(),
                                        item.current)))
                .toList();
    }

    private SortedMap<ObjectAddress, StoredResource> place(List<StoredResource> resources) {
        SortedMap<ObjectAddress, StoredResource> placed = new TreeMap<>();
        SortedMap<ObjectAddress, StoredResource> moving = new TreeMap<>();
        for (StoredResource resource : resources) {
            ObjectAddress from = ObjectAddress.parse(resource.address());
            ObjectAddress to = new ObjectAddress(destination(from.instance()), from.deposed());
            StoredResource rival = (to.equals(from) ? placed : moving).put(to, resource);
            if (rival != null) {
                throw ambiguous(rival, resource, to);
            }
        }
        moving.forEach((to, resource) -> {
            if (placed.putIfAbsent(to, resource) != null) {
                problems.add(Diagnostic.warning(
                        "Object not moved",
                        resource.address() + " cannot move to " + to + ", where the state has an object already.",
                        null));
                ObjectAddress from = ObjectAddress.parse(resource.address());
                StoredResource rival = placed.put(from, resource);
                if (rival != null) {
                    throw ambiguous(rival, resource, from);
                }
            }
        });
        return placed;
    }

    private static DiagnosticException ambiguous(StoredResource one, StoredResource other, ObjectAddress address) {
        return DiagnosticException.error(
                "Ambiguous move",
                "Both " + one.address() + " and " + other.address() + " would become " + address
                        + ". Move one elsewhere with slipway state mv.",
                null);
    }

    /** As in Terraform, a resource that gains or loses {@code count} keeps its first instance, unless a move names it. */
    private InstanceAddress destination(InstanceAddress from) {
        InstanceAddress to = configuration.moves().destination(from);
        Optional<Resource> block = configuration.resource(to.resource());
        if (block.isEmpty()) {
            // Only the block says which provider turns an object into another type.
            return to.type().equals(from.type()) ? to : from;
        }
        InstanceKey first = InstanceKey.of(0);
        InstanceKey key = switch (block.get().repetition()) {
            case Repetition.Count count when to.key().equals(InstanceKey.NONE) -> first;
            case Repetition.Single single when to.key().equals(first) -> InstanceKey.NONE;
            default -> to.key();
        };
        return key.equals(to.key()) || configuration.moves().names(to.resource()) ? to : to.withKey(key);
    }

    /** Dependencies follow the moves, or a removal would lose its order. */
    private ResourceOrigin origin(ObjectAddress address, StoredResource original, Map<String, Set<String>> renamed) {
        ResourceOrigin origin = original.origin();
        if (renamed.isEmpty()) {
            return origin;
        }
        origin = origin.withDependencies(origin.dependencies().stream()
                .flatMap(name -> renamed.getOrDefault(name, Set.of(name)).stream())
                .distinct()
                .toList());
        if (address.instance()
                .type()
                .equals(ObjectAddress.parse(original.address()).instance().type())) {
            return origin;
        }
        Resource block = configuration.resource(address.instance().resource()).orElseThrow();
        if (block.byPlugin()) {
            throw new DiagnosticException(Unsupported.feature(
                    "Moving " + original.address() + " to another type of a plugin",
                    "Take it out with a removed block that has destroy = false, and add an import block.",
                    block.range()));
        }
        return new ResourceOrigin(
                block.schema().provider(),
                block.provider(),
                ResourceOrigin.ProviderKind.BUILT_IN,
                origin.pool(),
                origin.dependencies(),
                origin.createBeforeDestroy());
    }
}

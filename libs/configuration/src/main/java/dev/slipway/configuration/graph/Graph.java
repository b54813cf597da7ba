package dev.slipway.configuration.graph;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.problems.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The local values, resources and outputs of a configuration, and what each depends on. Safe for many threads. */
public final class Graph {
    private final Map<Address, Node> nodes = new HashMap<>();
    private final Map<Address, List<Node>> dependants = new HashMap<>();
    private final Map<Address, List<ResourceAddress>> resourceDependencies = new ConcurrentHashMap<>();
    private final List<Node> order;

    /** Takes the nodes in the order of their declaration, and reports the cycles among them. */
    public Graph(List<Node> declared, Problems problems) {
        for (Node node : declared) {
            nodes.put(node.address(), node);
            for (Address dependency : node.dependencies()) {
                dependants
                        .computeIfAbsent(dependency, address -> new ArrayList<>())
                        .add(node);
            }
        }
        order = TopologicalOrder.of(declared, problems);
    }

    /** Every node, after all that it depends on. The same files give the same order. */
    public List<Node> order() {
        return order;
    }

    public Optional<Node> node(Address address) {
        return Optional.ofNullable(nodes.get(address));
    }

    /** The nodes that depend directly on this one. */
    public List<Node> dependants(Address address) {
        return Collections.unmodifiableList(dependants.getOrDefault(address, List.of()));
    }

    /** Every resource that a node depends on, at any distance, in order of address. */
    public List<ResourceAddress> resourceDependencies(Node node) {
        return resourceDependencies.computeIfAbsent(
                node.address(),
                address -> closure(node.dependencies()).stream()
                        .filter(ResourceAddress.class::isInstance)
                        .map(ResourceAddress.class::cast)
                        .sorted()
                        .toList());
    }

    /** These addresses, and all that they depend on at any distance. */
    public Set<Address> closure(Collection<Address> start) {
        Set<Address> reached = new LinkedHashSet<>();
        Deque<Address> pending = new ArrayDeque<>(start);
        while (!pending.isEmpty()) {
            Address address = pending.remove();
            if (reached.add(address)) {
                node(address).ifPresent(node -> pending.addAll(node.dependencies()));
            }
        }
        return reached;
    }
}

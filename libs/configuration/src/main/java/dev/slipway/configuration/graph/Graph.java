package dev.slipway.configuration.graph;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.ModuleCall;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Resource;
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
import java.util.function.Function;

/** The blocks of all the modules of a configuration, and what each depends on. Safe for many threads. */
public final class Graph {
    private final Map<Address, Node> nodes = new HashMap<>();
    private final Map<Address, List<Node>> dependants = new HashMap<>();
    private final Map<Address, List<ResourceAddress>> resourceDependencies = new ConcurrentHashMap<>();
    private final List<Node> order;

    /** Takes the nodes in the order of their declaration, and reports the cycles among them. */
    public Graph(List<Node> decoded, Problems problems) {
        List<Node> declared = ValidationOrder.of(decoded);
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

    /** Every managed resource that a node depends on, at any distance, in order of address. */
    public List<ResourceAddress> resourceDependencies(Node node) {
        return resourceDependencies.computeIfAbsent(node.address(), address -> managed(closure(node.dependencies())));
    }

    /**
     * The managed resources whose pending changes put off the reading of a data source: those that it names itself, and
     * those behind its own and its modules' {@code depends_on}. With conditions, it waits for all that it depends on.
     */
    public List<ResourceAddress> readsAfter(Resource data) {
        if (data.lifecycle().hasConditions()) {
            return resourceDependencies(data);
        }
        List<Address> listed = new ArrayList<>(data.dependsOn());
        for (ModulePath module = data.address().module();
                !module.isRoot();
                module = CallAddress.of(module).module()) {
            if (nodes.get(CallAddress.of(module)) instanceof ModuleCall call) {
                listed.addAll(call.dependsOn());
            }
        }
        Set<Address> awaited = closure(listed.stream()
                .filter(address -> !(address instanceof ResourceAddress))
                .toList());
        awaited.addAll(listed);
        awaited.addAll(data.dependencies());
        return managed(awaited);
    }

    /** These addresses, and all that they depend on at any distance. */
    public Set<Address> closure(Collection<? extends Address> start) {
        return reach(start, address -> node(address).map(Node::dependencies).orElse(List.of()));
    }

    static Set<Address> reach(Collection<? extends Address> start, Function<Address, List<Address>> edges) {
        Set<Address> reached = new LinkedHashSet<>();
        Deque<Address> pending = new ArrayDeque<>(start);
        while (!pending.isEmpty()) {
            Address address = pending.remove();
            if (reached.add(address)) {
                pending.addAll(edges.apply(address));
            }
        }
        return reached;
    }

    private static List<ResourceAddress> managed(Set<Address> addresses) {
        return addresses.stream()
                .filter(ResourceAddress.class::isInstance)
                .map(ResourceAddress.class::cast)
                .filter(resource -> resource.mode() == Mode.MANAGED)
                .sorted()
                .toList();
    }
}

package dev.slipway.configuration.graph;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.problems.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A depth-first walk with a stack of its own, since a chain of dependencies can be longer than Java's allows. */
final class TopologicalOrder {
    private static final int MOST_NAMES_SHOWN = 20;

    private final Map<Address, Node> unvisited = new HashMap<>();
    private final List<Visit> path = new ArrayList<>();
    private final Map<Address, Integer> positionOnPath = new HashMap<>();
    private final List<Node> order = new ArrayList<>();
    private final Problems problems;

    private record Visit(Node node, Deque<Address> pending) {}

    private TopologicalOrder(Problems problems) {
        this.problems = problems;
    }

    /** An edge that closes a cycle is reported and then left out, so every node has a place. */
    static List<Node> of(List<Node> nodes, Problems problems) {
        TopologicalOrder walk = new TopologicalOrder(problems);
        nodes.forEach(node -> walk.unvisited.put(node.address(), node));
        nodes.forEach(node -> walk.from(node.address()));
        return List.copyOf(walk.order);
    }

    private void from(Address start) {
        enter(start);
        while (!path.isEmpty()) {
            Visit visit = path.getLast();
            Address next = visit.pending().poll();
            if (next == null) {
                path.removeLast();
                positionOnPath.remove(visit.node().address());
                order.add(visit.node());
            } else {
                enter(next);
            }
        }
    }

    private void enter(Address address) {
        Node node = unvisited.remove(address);
        Integer position = positionOnPath.get(address);
        if (node != null) {
            positionOnPath.put(address, path.size());
            path.add(new Visit(node, new ArrayDeque<>(node.dependencies())));
        } else if (position != null) {
            report(path.subList(position, path.size()));
        }
    }

    private void report(List<Visit> cycle) {
        Node first = cycle.getFirst().node();
        String names = cycle.stream()
                .limit(MOST_NAMES_SHOWN)
                .map(visit -> visit.node().address() + " -> ")
                .collect(Collectors.joining());
        String rest = cycle.size() > MOST_NAMES_SHOWN ? "(" + (cycle.size() - MOST_NAMES_SHOWN) + " more) -> " : "";
        problems.error(
                "Dependency cycle",
                "Each of these needs the next: " + names + rest + first.address() + ". " + advice(cycle),
                first.range());
    }

    private static String advice(List<Visit> cycle) {
        boolean provisioned = cycle.stream()
                .anyMatch(visit -> visit.node() instanceof Resource resource
                        && !resource.provisioners().isEmpty());
        return "Remove one of these references."
                + (provisioned
                        ? " If a provisioner makes it, use self, or move the provisioner to a resource of its own."
                        : "");
    }
}

package dev.slipway.configuration.graph;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.Address;
import dev.slipway.configuration.address.CallAddress;
import dev.slipway.configuration.address.VariableAddress;
import dev.slipway.configuration.blocks.Completion;
import dev.slipway.configuration.blocks.Node;
import dev.slipway.configuration.blocks.Validation;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes what reads a variable wait for its validation, unless the validation needs that reader first. */
final class ValidationOrder {
    private ValidationOrder() {}

    static List<Node> of(List<Node> declared) {
        Map<Address, List<Address>> edges = new HashMap<>();
        Map<Address, List<Address>> readers = new HashMap<>();
        for (Node node : declared) {
            edges.put(node.address(), new ArrayList<>(node.dependencies()));
            for (Address dependency : node.dependencies()) {
                if (dependency instanceof VariableAddress
                        && !(node instanceof Validation)
                        && !(node instanceof Completion)) {
                    readers.computeIfAbsent(dependency, address -> new ArrayList<>())
                            .add(node.address());
                }
            }
        }
        for (Node node : declared) {
            if (node instanceof Validation validation) {
                Set<Address> needed =
                        Graph.reach(foreignDependencies(validation), address -> edges.getOrDefault(address, List.of()));
                readers.getOrDefault(validation.variable(), List.of()).stream()
                        .filter(reader -> !needed.contains(reader))
                        .forEach(reader -> requireNonNull(edges.get(reader)).add(validation.address()));
            }
        }
        return declared.stream()
                .map(node -> node.withDependencies(requireNonNull(edges.get(node.address()))))
                .toList();
    }

    /** A reader follows the variable and the module's call already, so those two cannot close a cycle. */
    private static List<Address> foreignDependencies(Validation validation) {
        return validation.dependencies().stream()
                .filter(address -> !address.equals(validation.variable()) && !(address instanceof CallAddress))
                .toList();
    }
}

package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Orders resources so that each comes before those that it depends on. */
final class RemovalOrder {
    private RemovalOrder() {}

    /** Failed applies of different configurations can leave a cycle in the state. It is cut at the first name left. */
    static List<String> of(SortedMap<String, Set<String>> dependencies) {
        SortedMap<String, Integer> dependants = new TreeMap<>();
        dependencies.keySet().forEach(resource -> dependants.put(resource, 0));
        dependencies.values().stream()
                .flatMap(Set::stream)
                .forEach(resource -> dependants.computeIfPresent(resource, (name, count) -> count + 1));
        Deque<String> free = dependants.entrySet().stream()
                .filter(entry -> entry.getValue() == 0)
                .map(Map.Entry::getKey)
                .collect(Collectors.toCollection(ArrayDeque::new));
        List<String> order = new ArrayList<>();
        while (!dependants.isEmpty()) {
            String next = free.isEmpty() ? dependants.firstKey() : free.remove();
            dependants.remove(next);
            order.add(next);
            for (String dependency : requireNonNull(dependencies.get(next))) {
                Integer left = dependants.computeIfPresent(dependency, (name, count) -> count - 1);
                if (left != null && left == 0) {
                    free.add(dependency);
                }
            }
        }
        return order;
    }
}

package dev.slipway.gateway.tfstate;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ModulePath;
import dev.slipway.configuration.address.ResourceAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads what each object of a state file depends on. Text that is no address gives an {@link IllegalArgumentException}. */
final class Dependencies {
    private static final Pattern OLDER =
            Pattern.compile("(module\\.[^.\\[]+|(?:data\\.)?[^.\\[]+\\.[^.\\[]+)(?:[.\\[].*)?", Pattern.DOTALL);

    private final NavigableMap<String, List<String>> olderByResource = new TreeMap<>();
    private final Map<String, String> blocks = new HashMap<>();

    /** Each of the file's resources is noted before any is asked about. */
    void note(ResourceAddress resource, List<StateFile.Instance> instances) {
        List<String> older = olderByResource.computeIfAbsent(resource.toString(), address -> new ArrayList<>());
        if (resource.mode() == Mode.DATA) {
            instances.forEach(instance -> older.addAll(older(resource.module(), instance)));
        }
    }

    List<String> of(ResourceAddress resource, StateFile.Instance instance) {
        SortedSet<String> found = new TreeSet<>();
        for (String text : requireNonNullElse(instance.dependencies(), List.<String>of())) {
            found.add(blocks.computeIfAbsent(
                    text, written -> InstanceAddress.parse(written).resource().toString()));
        }
        // The older form lists only what is named directly, and a data source in between leaves the state.
        Deque<String> open = new ArrayDeque<>(older(resource.module(), instance));
        while (!open.isEmpty()) {
            String name = open.remove();
            Stream.concat(
                            Stream.of(name),
                            olderByResource.subMap(name + '.', name + (char) ('.' + 1)).keySet().stream())
                    .filter(address -> olderByResource.containsKey(address) && !address.equals(resource.toString()))
                    .forEach(address -> {
                        if (found.add(address)) {
                            open.addAll(requireNonNull(olderByResource.get(address)));
                        }
                    });
        }
        return List.copyOf(found);
    }

    /** An entry of {@code depends_on} starts at the object's module, and may name a whole module or go on to a key. */
    private static List<String> older(ModulePath module, StateFile.Instance instance) {
        return requireNonNullElse(instance.dependsOn(), List.<String>of()).stream()
                .map(OLDER::matcher)
                .filter(Matcher::matches)
                .map(parts -> module.prefix() + parts.group(1))
                .toList();
    }
}

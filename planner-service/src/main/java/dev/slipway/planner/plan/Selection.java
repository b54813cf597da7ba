package dev.slipway.planner.plan;

import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.hcl.diagnostic.DiagnosticException;
import dev.slipway.planner.engine.Targeting;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;

/** Which of the state's objects a run concerns. */
final class Selection {
    private Selection() {}

    /** Throws a {@link DiagnosticException} if the targets leave out an object that moves, since moves are made together. */
    static List<Inventory.Item> of(Context context) {
        Targeting targeting = context.targeting();
        Collection<Inventory.Item> items = context.inventory().items();
        if (!targeting.isNarrowed()) {
            return List.copyOf(items);
        }
        Predicate<Inventory.Item> selected = context.run().goal() == RunOptions.Goal.DESTROY
                ? withDependants(context)
                : item -> targeting.includes(item.address.instance());
        items.stream()
                .filter(item -> item.movedFrom() != null && !selected.test(item))
                .findFirst()
                .ifPresent(item -> {
                    throw DiagnosticException.error(
                            "Moved object is outside the targets",
                            item.movedFrom() + " moves to " + item.address.instance()
                                    + ", and every run makes all the moves. Add -target for "
                                    + item.address.instance().resource() + ", or run without -target first.",
                            null);
                });
        return items.stream().filter(selected).toList();
    }

    /** Destroying something destroys all that depends on it, by the state's account or by the configuration's. */
    private static Predicate<Inventory.Item> withDependants(Context context) {
        Map<String, Set<String>> dependants = new HashMap<>();
        BiConsumer<ResourceAddress, String> depends = (resource, dependency) ->
                dependants.computeIfAbsent(dependency, name -> new HashSet<>()).add(resource.toString());
        Deque<String> pending = new ArrayDeque<>();
        for (Inventory.Item item : context.inventory().items()) {
            ResourceAddress resource = item.address.instance().resource();
            item.stored.origin().dependencies().forEach(dependency -> depends.accept(resource, dependency));
            if (context.targeting().names(item.address.instance())) {
                pending.add(resource.toString());
            }
        }
        for (Resource resource : context.configuration().resources()) {
            context.configuration()
                    .graph()
                    .resourceDependencies(resource)
                    .forEach(dependency -> depends.accept(resource.address(), dependency.toString()));
        }
        Set<String> named = Set.copyOf(pending);
        Set<String> reached = new HashSet<>();
        while (!pending.isEmpty()) {
            dependants.getOrDefault(pending.remove(), Set.of()).stream()
                    .filter(reached::add)
                    .forEach(pending::add);
        }
        // Of a resource that the targets reach themselves, as in one instance of a module, only what they name goes.
        reached.removeAll(named);
        return item -> context.targeting().names(item.address.instance())
                || reached.contains(item.address.instance().resource().toString());
    }
}

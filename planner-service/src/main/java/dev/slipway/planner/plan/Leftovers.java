package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.blocks.Resource;
import dev.slipway.configuration.plugins.ProviderSources;
import dev.slipway.configuration.refactoring.Removal;
import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.Diagnostic;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Plans the stored objects that no instance of the configuration stands for, which in a destroy are all of them. */
final class Leftovers {

    private final Context context;
    private final Failures failures;
    private final Absences absences;

    Leftovers(Context context, Failures failures) {
        this.context = context;
        this.failures = failures;
        this.absences = new Absences(context.evaluation());
    }

    /** Asks the providers about these objects, unless the run trusts the state or their plugin is missing. */
    Milestone refresh(List<Inventory.Item> items) {
        items.forEach(item -> item.useProvider(context.providers().of(item.stored.origin())));
        Map<ProviderGroup, List<Inventory.Item>> groups = items.stream()
                .filter(item -> context.options().refresh() && !lacksPlugin(item))
                .collect(Collectors.groupingBy(
                        item -> ProviderGroup.of(
                                requireNonNull(item.current).origin(), item.address.instance(), context.plugins()),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return context.agenda()
                .all(groups.entrySet().stream()
                        .map(group -> context.questions()
                                .ask(
                                        group.getKey()
                                                .<Inventory.Item>refreshing(
                                                        Ids.Purpose.REFRESH,
                                                        item -> item.address.toString(),
                                                        item -> item.stored.object()),
                                        group.getValue(),
                                        (item, answer) -> context.draft().refresh(item, answer.refreshed())))
                        .toList());
    }

    /** Deletes or forgets those of these objects that still exist. */
    void remove(List<Inventory.Item> items) {
        Map<Boolean, List<Inventory.Item>> byForgotten = items.stream()
                .collect(Collectors.partitioningBy(item ->
                        removal(item).filter(removal -> !removal.destroy()).isPresent()));
        for (Inventory.Item item : byForgotten.getOrDefault(true, List.of())) {
            add(item, ChangeAction.FORGET);
            item.current = null;
        }
        List<Inventory.Item> doomed = byForgotten.getOrDefault(false, List.of());
        doomed.stream()
                .filter(this::lacksPlugin)
                .forEach(item -> failures.add(Diagnostic.error(
                        "Provider plugin not available",
                        "Deleting " + item.address.instance().resource()
                                + " needs a provider plugin. "
                                + context.absentPlugins()
                                        .getOrDefault(
                                                ProviderSources.canonical(
                                                        item.stored.origin().provider()),
                                                "The version that was found does not have this type.")
                                + " To leave it where it is, use slipway state rm, or a removed block with destroy = false.",
                        null)));
        context.agenda()
                .after(
                        List.of(refresh(doomed)),
                        () -> doomed.stream()
                                .filter(item -> item.current != null)
                                .forEach(item -> add(item, ChangeAction.DELETE)));
    }

    private void add(Inventory.Item item, ChangeAction action) {
        Optional<Resource> block =
                context.configuration().resource(item.address.instance().resource());
        // Only the plugin knows which attributes are sensitive.
        StoredResource prior = action == ChangeAction.FORGET && lacksPlugin(item) ? null : item.current;
        context.draft()
                .add(new Change(
                        item.address,
                        action,
                        prior,
                        null,
                        null,
                        why(item, block).withMove(item.movedFrom()),
                        Change.Setup.NONE,
                        block.map(Resource::range).orElse(null)));
    }

    private Change.Notes why(Inventory.Item item, Optional<Resource> block) {
        if (removal(item).isPresent()) {
            return Change.Notes.of(Cause.REMOVED, "a removed block names it");
        }
        if (item.address.isDeposed()) {
            return Change.Notes.of(Cause.DEPOSED, "it is left over from a replacement that did not finish");
        }
        if (context.run().goal() == RunOptions.Goal.DESTROY) {
            return Change.Notes.NONE;
        }
        InstanceAddress address = item.address.instance();
        return block.map(resource -> absences.ofKey(address, resource))
                .orElseGet(() -> Absences.ofBlock(address, item.movedFrom()));
    }

    private Optional<Removal> removal(Inventory.Item item) {
        return context.configuration().removal(item.address.instance());
    }

    private boolean lacksPlugin(Inventory.Item item) {
        ResourceOrigin origin = item.stored.origin();
        return origin.byPlugin()
                && context.configuration()
                        .plugins()
                        .schema(
                                origin.provider(),
                                Mode.MANAGED,
                                item.address.instance().type())
                        .isEmpty();
    }
}

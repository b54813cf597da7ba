package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.PluginChoices;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Milestone;
import dev.slipway.planner.provisioners.ProvisionerBatches;
import dev.slipway.planner.rollout.Member;
import dev.slipway.planner.rollout.Roster;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Deletes what a plan removes or replaces, each resource before those that the state says it depends on. As in Terraform,
 * a deletion comes before the changes among its resource's dependants and dependencies, or after them with {@code
 * create_before_destroy}. The plan has spread that setting to the dependencies, so this order has no cycle.
 *
 * <p>A replacement that {@linkplain Roster rolls} is the exception: its deletion waits until its creation could follow.
 */
final class Deletions {
    private static final Set<ChangeAction> CHANGING =
            Set.of(ChangeAction.CREATE, ChangeAction.UPDATE, ChangeAction.REPLACE, ChangeAction.RESUME);

    private final Agenda agenda;
    private final Dispatcher dispatcher;
    private final ServiceRemovals removals;
    private final Roster roster;
    private final Ids ids;
    private final PluginChoices plugins;
    private final ProvisionerBatches provisioners;
    private final Map<String, Milestone> predecessors = new HashMap<>();
    private final Map<String, Milestone> due = new HashMap<>();
    private final Map<String, Milestone> successors = new HashMap<>();
    private final Map<String, Milestone> changed = new HashMap<>();
    private final Map<String, List<Milestone>> before = new HashMap<>();

    Deletions(RunSnapshot run, Agenda agenda, Dispatcher dispatcher, ServiceRemovals removals, Roster roster) {
        this.roster = roster;
        this.removals = removals;
        this.agenda = agenda;
        this.dispatcher = dispatcher;
        this.ids = new Ids(run);
        this.plugins = requireNonNull(run.plan()).chosenPlugins();
        this.provisioners = new ProvisionerBatches(run);
        Map<String, List<Plan.Instance>> doomed = new HashMap<>();
        SortedMap<String, Set<String>> dependencies = new TreeMap<>();
        Map<String, Set<String>> changingDependants = new HashMap<>();
        for (Plan.Instance instance : requireNonNull(run.plan()).instances()) {
            if (instance.action().deletes()) {
                String resource = resourceOf(instance);
                doomed.computeIfAbsent(resource, name -> new ArrayList<>()).add(instance);
                dependencies
                        .computeIfAbsent(resource, name -> new TreeSet<>())
                        .addAll(requireNonNull(instance.prior()).origin().dependencies());
            }
            if (CHANGING.contains(instance.action())) {
                String resource = resourceOf(instance);
                changed.computeIfAbsent(resource, name -> agenda.milestone());
                successors.put(instance.address(), agenda.milestone());
                dependenciesOf(instance)
                        .forEach(dependency -> changingDependants
                                .computeIfAbsent(dependency, name -> new HashSet<>())
                                .add(resource));
            }
        }
        Map<String, List<Gone>> ofDependants = new HashMap<>();
        for (String resource : RemovalOrder.of(dependencies)) {
            List<String> neighbours = Stream.concat(
                            requireNonNull(dependencies.get(resource)).stream(),
                            changingDependants.getOrDefault(resource, Set.of()).stream())
                    .filter(changed::containsKey)
                    .distinct()
                    .sorted()
                    .toList();
            Gone gone = deleteAll(
                    requireNonNull(doomed.get(resource)), ofDependants.getOrDefault(resource, List.of()), neighbours);
            requireNonNull(dependencies.get(resource))
                    .forEach(dependency -> ofDependants
                            .computeIfAbsent(dependency, name -> new ArrayList<>())
                            .add(gone));
        }
    }

    /** The deletion of all of a resource's objects and of its dependants', and that of its objects that do not roll. */
    private record Gone(Milestone all, Milestone unrolled) {}

    /** The deletions that a resource's changes wait for. */
    Milestone before(ResourceAddress resource) {
        return agenda.all(before.getOrDefault(resource.toString(), List.of()));
    }

    /** The deletion of the object that an instance replaces, if that comes first. {@code needs} are all else that it waits for. */
    Optional<Milestone> before(Plan.Instance instance, List<Milestone> needs) {
        Optional.ofNullable(due.get(instance.address())).ifPresent(ready -> agenda.after(needs, ready::reach));
        return Optional.ofNullable(predecessors.get(instance.address()));
    }

    /** Lets the deletion of the object that this instance has deposed go ahead. */
    void applied(Plan.Instance instance) {
        Optional.ofNullable(successors.get(instance.address())).ifPresent(Milestone::reach);
    }

    void applied(ResourceAddress resource) {
        Optional.ofNullable(changed.get(resource.toString())).ifPresent(Milestone::reach);
    }

    /** Takes the objects of one resource, which agree on whether they go first or last. */
    private Gone deleteAll(List<Plan.Instance> objects, List<Gone> ofDependants, List<String> neighbours) {
        boolean late = objects.getFirst().createFirst();
        List<Milestone> needs = new ArrayList<>();
        ofDependants.forEach(dependant -> needs.add(late ? dependant.all() : dependant.unrolled()));
        if (late) {
            neighbours.forEach(neighbour -> needs.add(requireNonNull(changed.get(neighbour))));
        }
        Milestone free = agenda.all(needs);
        Milestone gone = agenda.all(objects.stream()
                .filter(object -> !roster.rolls(object))
                .map(object -> delete(object, free))
                .toList());
        List<Milestone> all = new ArrayList<>(List.of(gone));
        ofDependants.forEach(dependant -> all.add(dependant.all()));
        objects.stream().filter(roster::rolls).forEach(object -> all.add(delete(object, free)));
        if (!late) {
            neighbours.forEach(neighbour ->
                    before.computeIfAbsent(neighbour, name -> new ArrayList<>()).add(gone));
        }
        return new Gone(agenda.all(all), gone);
    }

    private Milestone delete(Plan.Instance instance, Milestone free) {
        Milestone gone = agenda.milestone();
        List<Milestone> needs = new ArrayList<>(List.of(free));
        if (roster.rolls(instance)) {
            needs.add(due.computeIfAbsent(instance.address(), address -> agenda.milestone()));
        }
        if (!instance.createFirst()) {
            predecessors.put(instance.address(), gone);
        } else {
            // Also an object that an earlier run deposed serves on until its successor is ready.
            Optional.ofNullable(successors.get(
                            ObjectAddress.parse(instance.address()).instance().toString()))
                    .ifPresent(needs::add);
        }
        agenda.after(needs, () -> queue(instance, gone));
        return gone;
    }

    private void queue(Plan.Instance instance, Milestone gone) {
        StoredResource prior = requireNonNull(instance.prior());
        String pool = prior.origin().pool();
        ApplyResource call = new ApplyResource(
                prior.origin().provider(),
                ObjectAddress.parse(instance.address()).instance().type(),
                prior.object(),
                null,
                null,
                IgnoredChanges.NONE,
                prior.origin().providerArguments(),
                plugins.pluginFor(prior.origin()),
                instance.address());
        NewBatch deletion = ids.providerCall(
                ids.doomed(instance), Ids.Purpose.DELETE, pool, call, List.of(), new StateEffect.Remove());
        Consumer<Dispatcher.Place> delete = place -> removals.remove(
                place, deletion.address(), instance, () -> place.send(deletion, deleted -> place.finish(gone::reach)));
        Member member = roster.deletion(instance);
        Plan.Teardown teardown = instance.teardown();
        if (teardown == null) {
            Optional<String> removal = removals.firstBatch(deletion.address(), instance);
            dispatcher.queue(member, member.deletion(), removal.orElse(deletion.id()), removal.isPresent(), delete);
        } else {
            NewBatch first = provisioners.of(
                    instance.address(),
                    Ids.Purpose.TEARDOWN,
                    pool,
                    teardown.provisioners(),
                    teardown.positions(),
                    null);
            dispatcher.queue(
                    member,
                    member.deletion(),
                    first.id(),
                    true,
                    place -> place.send(first, ran -> delete.accept(place)));
        }
    }

    private static String resourceOf(Plan.Instance instance) {
        return ObjectAddress.parse(instance.address()).instance().resource().toString();
    }

    private static Stream<String> dependenciesOf(Plan.Instance instance) {
        return Stream.concat(
                        Stream.ofNullable(instance.origin()),
                        Stream.ofNullable(instance.prior()).map(StoredResource::origin))
                .flatMap(origin -> origin.dependencies().stream());
    }
}

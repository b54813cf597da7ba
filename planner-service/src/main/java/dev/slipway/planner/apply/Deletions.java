package dev.slipway.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StateEffect;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.work.ApplyResource;
import dev.slipway.contracts.work.IgnoredChanges;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import dev.slipway.planner.engine.Ids;
import dev.slipway.planner.engine.Lane;
import dev.slipway.planner.engine.Milestone;
import java.util.ArrayList;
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

/** Deletes what a plan removes or replaces, each resource before those that the state says it depends on. */
final class Deletions {
    private final Agenda agenda;
    private final Lane lane;
    private final Failures failures;
    private final Ids ids;
    private final Map<String, Milestone> byInstance = new HashMap<>();
    private final Map<String, Milestone> byResource = new HashMap<>();
    private final Map<String, List<Milestone>> ofDependants = new HashMap<>();

    Deletions(RunSnapshot run, Agenda agenda, Lane lane, Failures failures) {
        this.agenda = agenda;
        this.lane = lane;
        this.failures = failures;
        this.ids = new Ids(run);
        Map<String, List<Plan.Instance>> doomed = requireNonNull(run.plan()).instances().stream()
                .filter(instance -> instance.action().deletes())
                .collect(Collectors.groupingBy(instance ->
                        InstanceAddress.parse(instance.address()).resource().toString()));
        SortedMap<String, Set<String>> dependencies = new TreeMap<>();
        doomed.forEach((resource, instances) -> dependencies.put(
                resource,
                instances.stream()
                        .flatMap(instance -> requireNonNull(instance.prior()).origin().dependencies().stream())
                        .collect(Collectors.toCollection(TreeSet::new))));
        for (String resource : RemovalOrder.of(dependencies)) {
            Milestone free = agenda.all(ofDependants.getOrDefault(resource, List.of()));
            Milestone gone = agenda.all(requireNonNull(doomed.get(resource)).stream()
                    .map(instance -> delete(instance, free))
                    .toList());
            byResource.put(resource, gone);
            requireNonNull(dependencies.get(resource))
                    .forEach(dependency -> ofDependants
                            .computeIfAbsent(dependency, key -> new ArrayList<>())
                            .add(gone));
        }
    }

    /** As in Terraform, a resource changes only after the deletions among its dependants and its dependencies. */
    List<Milestone> around(ResourceAddress resource, Stream<String> dependencies) {
        return Stream.concat(
                        ofDependants.getOrDefault(resource.toString(), List.of()).stream(),
                        dependencies.distinct().flatMap(dependency -> Stream.ofNullable(byResource.get(dependency))))
                .toList();
    }

    Optional<Milestone> of(Plan.Instance instance) {
        return Optional.ofNullable(byInstance.get(instance.address()));
    }

    private Milestone delete(Plan.Instance instance, Milestone free) {
        StoredResource prior = requireNonNull(instance.prior());
        ApplyResource call = new ApplyResource(
                prior.origin().provider(),
                InstanceAddress.parse(instance.address()).type(),
                prior.object(),
                null,
                null,
                IgnoredChanges.NONE);
        NewBatch batch = ids.providerCall(
                instance.address(),
                Ids.Purpose.DELETE,
                prior.origin().pool(),
                call,
                List.of(),
                new StateEffect.Remove());
        Milestone gone = agenda.milestone();
        byInstance.put(instance.address(), gone);
        agenda.after(
                List.of(free),
                () -> lane.enter(
                        batch.id(),
                        () -> agenda.send(batch, outcome -> {
                            lane.leave();
                            if (failures.check(batch, outcome)) {
                                gone.reach();
                            }
                        })));
        return gone;
    }
}

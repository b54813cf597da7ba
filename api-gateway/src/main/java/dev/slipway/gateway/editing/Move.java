package dev.slipway.gateway.editing;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.InstanceKey;
import dev.slipway.configuration.address.ModuleInstance;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.api.StateChangeView.ObjectChange;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Parameters;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Gives a module, a resource or an instance another address. Two addresses without a key at their end move all the
 * instances, keys and all. If either has a key, each stands for one instance.
 */
final class Move {
    private final Target from;
    private final Target to;
    private final boolean whole;

    Move(Target from, Target to) {
        Target.Member source = from.resource();
        Target.Member destination = to.resource();
        if ((source == null) != (destination == null)) {
            throw Parameters.bad("Cannot move " + from + " to " + to
                    + ": a module moves to a module, and a resource to a resource's whole address.");
        }
        if (source != null
                && destination != null
                && (source.mode() != destination.mode() || !source.type().equals(destination.type()))) {
            throw Parameters.bad("Cannot move " + from + " to " + to + ": a resource keeps its type.");
        }
        if (from.equals(to)) {
            throw Parameters.bad("Cannot move " + from + " to itself.");
        }
        this.from = from;
        this.to = to;
        this.whole = lastKey(from).equals(InstanceKey.NONE) && lastKey(to).equals(InstanceKey.NONE);
    }

    Proposal in(StateObjects state) {
        Map<ObjectAddress, ObjectAddress> moves = new TreeMap<>();
        for (ObjectAddress address : state.within(from)) {
            if (means(from, address.instance())) {
                moves.put(address, new ObjectAddress(destination(address.instance()), address.deposed()));
            }
        }
        if (moves.isEmpty()) {
            throw Parameters.bad("Cannot move all the instances of " + from + " to the one instance " + to
                    + ". Name one by its key.");
        }
        state.all().keySet().stream()
                .filter(address -> !moves.containsKey(address) && means(to, address.instance()))
                .findFirst()
                .ifPresent(taken -> {
                    throw new RefusedException(
                            409,
                            "address_taken",
                            "Cannot move " + from + " to " + to + ": the state has " + taken + " already.");
                });
        return new Proposal(
                edits(state, moves),
                null,
                moves.entrySet().stream()
                        .map(move -> new ObjectChange(
                                move.getKey().toString(), move.getValue().toString()))
                        .toList(),
                List.of());
    }

    /** What depended on a moved resource depends on it still, so that a destroy keeps its order. */
    private static List<StateEdit> edits(StateObjects state, Map<ObjectAddress, ObjectAddress> moves) {
        Map<String, Set<String>> successors = new HashMap<>();
        state.all()
                .keySet()
                .forEach(address -> successors
                        .computeIfAbsent(block(address), block -> new HashSet<>())
                        .add(block(moves.getOrDefault(address, address))));
        List<StateEdit> edits = new ArrayList<>();
        state.all().forEach((address, object) -> {
            ObjectAddress place = moves.getOrDefault(address, address);
            List<String> before = object.origin().dependencies();
            List<String> after = before.stream()
                    .flatMap(block -> successors.getOrDefault(block, Set.of(block)).stream())
                    .filter(block -> !block.equals(block(place)))
                    .distinct()
                    .sorted()
                    .toList();
            if (moves.containsKey(address) || !Set.copyOf(after).equals(Set.copyOf(before))) {
                edits.add(new StateEdit(
                        object.address(),
                        object.at(place.toString()).with(object.origin().withDependencies(after), object.teardown())));
            }
        });
        return edits;
    }

    private boolean means(Target target, InstanceAddress address) {
        if (!target.contains(address) || whole) {
            return target.contains(address);
        }
        return lastKey(target).equals(target.resource() == null ? keyOfModule(target, address) : address.key());
    }

    private InstanceAddress destination(InstanceAddress address) {
        if (to.resource() != null) {
            return to.instance().orElseThrow().withKey(whole ? address.key() : lastKey(to));
        }
        List<ModuleInstance.Step> steps = new ArrayList<>(to.module().steps());
        if (whole) {
            steps.add(new ModuleInstance.Step(steps.removeLast().call(), keyOfModule(from, address)));
        }
        address.module().steps().stream().skip(from.module().steps().size()).forEach(steps::add);
        return new InstanceAddress(
                new ModuleInstance(steps), address.mode(), address.type(), address.name(), address.key());
    }

    /** Which instance of the target's module the address is in. */
    private static InstanceKey keyOfModule(Target target, InstanceAddress address) {
        return address.module().steps().get(target.module().steps().size() - 1).key();
    }

    private static InstanceKey lastKey(Target target) {
        return target.resource() == null
                ? target.module().steps().getLast().key()
                : target.resource().key();
    }

    private static String block(ObjectAddress address) {
        return address.instance().resource().toString();
    }
}

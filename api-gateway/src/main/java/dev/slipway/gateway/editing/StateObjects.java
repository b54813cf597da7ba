package dev.slipway.gateway.editing;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.Mode;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.Target;
import dev.slipway.contracts.planning.OpenIntent;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.contracts.state.RefusedException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A state's objects by address, with the changes that concern one or a few of them. */
final class StateObjects {
    private static final int MOST_NAMED = 3;

    private final NavigableMap<ObjectAddress, StoredResource> objects = new TreeMap<>();

    private final List<OpenIntent> intents;

    StateObjects(StackState state) {
        intents = state.intents();
        state.resources().forEach(resource -> objects.put(ObjectAddress.parse(resource.address()), resource));
    }

    NavigableMap<ObjectAddress, StoredResource> all() {
        return objects;
    }

    /** Refuses a target that stands for nothing. */
    List<ObjectAddress> within(Target target) {
        List<ObjectAddress> addresses = matching(target);
        if (addresses.isEmpty()) {
            throw missing(target.toString(), target.instance());
        }
        return addresses;
    }

    private List<ObjectAddress> matching(Target target) {
        // The objects of one resource are next to each other, which keeps a long list of addresses quick.
        Stream<ObjectAddress> found = target.instance()
                .map(first -> objects.tailMap(ObjectAddress.current(first)).keySet().stream()
                        .takeWhile(address -> target.contains(address.instance())))
                .orElseGet(() -> objects.keySet().stream().filter(address -> target.contains(address.instance())));
        return found.toList();
    }

    /** It forgets interrupted creations too, which frees a stack whose cloud can no longer be asked about them. */
    Proposal remove(List<Target> targets) {
        List<OpenIntent> forgotten = intents.stream()
                .filter(intent -> targets.stream().anyMatch(target -> names(target, intent)))
                .toList();
        List<StateEdit> removals = targets.stream()
                .flatMap(target -> (forgotten.stream().anyMatch(intent -> names(target, intent))
                                ? matching(target)
                                : within(target))
                        .stream())
                .distinct()
                .sorted()
                .map(address -> new StateEdit(address.toString(), null))
                .toList();
        return new Proposal(
                Stream.concat(
                                removals.stream(),
                                forgotten.stream().map(intent -> new StateEdit(null, null, intent.batch())))
                        .toList(),
                null,
                Proposal.describe(removals),
                forgotten.stream()
                        .map(intent -> "An interrupted creation of " + intent.address()
                                + " is forgotten. Its object may exist.")
                        .toList());
    }

    private static boolean names(Target target, OpenIntent intent) {
        return target.contains(InstanceAddress.parse(intent.address()));
    }

    /** A user's taint has no progress, so the next apply replaces the object and no resume can keep it. */
    Proposal taint(InstanceAddress instance, boolean taint, boolean allowMissing) {
        StoredResource object = objects.get(ObjectAddress.current(instance));
        if (object == null) {
            if (!allowMissing) {
                throw missing(instance.toString(), Optional.of(instance));
            }
            return new Proposal(List.of(), null, List.of(), List.of("The state has no " + instance + "."));
        }
        if (!taint && !object.tainted()) {
            throw new RefusedException(409, "not_tainted", instance + " is not tainted.");
        }
        return Proposal.of(List.of(new StateEdit(object.address(), object.withTaint(taint, null))));
    }

    RefusedException missing(String address, Optional<InstanceAddress> instance) {
        if (instance.filter(named -> named.mode() == Mode.DATA).isPresent()) {
            return new RefusedException(
                    404,
                    "not_found",
                    "The state has no " + address + ": data sources are read by each run, and not kept.");
        }
        List<String> near = objects.keySet().stream()
                .filter(other -> instance.filter(named ->
                                named.resource().equals(other.instance().resource()))
                        .isPresent())
                .limit(MOST_NAMED + 1)
                .map(ObjectAddress::toString)
                .toList();
        String advice = near.isEmpty()
                ? " \"slipway state list\" shows what it has."
                : " It has " + String.join(", ", near.subList(0, Math.min(MOST_NAMED, near.size())))
                        + (near.size() > MOST_NAMED ? " and more." : ".");
        return new RefusedException(404, "not_found", "The state has no " + address + "." + advice);
    }
}

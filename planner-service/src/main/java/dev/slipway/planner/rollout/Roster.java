package dev.slipway.planner.rollout;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.Rollout;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.planner.engine.Agenda;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which of a plan's changes take part in its rollout: those that reach a host, and replacements.
 *
 * <p>A replacement <em>rolls</em> if its deletion can wait until its creation is ready to follow, so that the two make one
 * turn. It cannot if something that it depends on is deleted first, since that must wait for it.
 */
public final class Roster {
    /** Their objects exist only in the state. */
    private static final Set<String> LOGICAL = Set.of("null_resource", "terraform_data");

    private final List<Member> members = new ArrayList<>();
    private final Set<String> rolling = new HashSet<>();

    /** The resources with a deletion that comes before the changes, and that does something outside the state. */
    private final Set<String> deletedFirst = new HashSet<>();

    /** The resources whose deletions one of those waits for, directly or not. */
    private final Set<String> waitedFor = new HashSet<>();

    private final Gate gate;

    public Roster(RunSnapshot run, Agenda agenda) {
        Rollout rollout = run.settings().options().rollout();
        if (rollout == null) {
            gate = Gate.open(agenda);
            return;
        }
        List<Plan.Instance> instances = requireNonNull(run.plan()).instances();
        Map<String, Set<String>> dependants = new HashMap<>();
        for (Plan.Instance instance : instances) {
            if (instance.action().deletes() && !instance.createFirst()) {
                String resource = resourceOf(instance);
                requireNonNull(instance.prior())
                        .origin()
                        .dependencies()
                        .forEach(dependency -> dependants
                                .computeIfAbsent(dependency, name -> new HashSet<>())
                                .add(resource));
                if (!isLogical(instance) || deletionReachesHost(instance) || changeReachesHost(instance)) {
                    deletedFirst.add(resource);
                }
            }
        }
        Deque<String> unvisited = new ArrayDeque<>(deletedFirst);
        while (!unvisited.isEmpty()) {
            dependants.getOrDefault(unvisited.remove(), Set.of()).stream()
                    .filter(waitedFor::add)
                    .forEach(unvisited::add);
        }
        instances.forEach(this::enrol);
        gate = new Gate(agenda, rollout, run.settings().parallelism(), members);
    }

    public Gate gate() {
        return gate;
    }

    public boolean rolls(Plan.Instance instance) {
        return rolling.contains(instance.address());
    }

    /** The turn in which an instance is created or changed. */
    public static Member change(Plan.Instance instance) {
        return new Member(instance.address(), resourceOf(instance), false);
    }

    /** The turn in which its old object is deleted. */
    public Member deletion(Plan.Instance instance) {
        return new Member(instance.address(), resourceOf(instance), !rolls(instance));
    }

    private void enrol(Plan.Instance instance) {
        boolean replaces = instance.action() == ChangeAction.REPLACE;
        boolean tangible = replaces && !isLogical(instance);
        boolean deletes = tangible || deletionReachesHost(instance);
        boolean changes = tangible || changeReachesHost(instance);
        if (replaces && (deletes || changes) && !instance.createFirst() && !waitedFor.contains(resourceOf(instance))) {
            rolling.add(instance.address());
            members.add(change(instance));
            return;
        }
        if (deletes) {
            members.add(deletion(instance));
        }
        if (changes) {
            members.add(change(instance));
        }
    }

    private static boolean changeReachesHost(Plan.Instance instance) {
        return !instance.provisioners().isEmpty()
                || (!instance.action().deletes() && !instance.services().isEmpty());
    }

    private static boolean deletionReachesHost(Plan.Instance instance) {
        return instance.action().deletes()
                && (instance.teardown() != null || !instance.services().isEmpty());
    }

    private static boolean isLogical(Plan.Instance instance) {
        return LOGICAL.contains(
                ObjectAddress.parse(instance.address()).instance().type());
    }

    private static String resourceOf(Plan.Instance instance) {
        return ObjectAddress.parse(instance.address()).instance().resource().toString();
    }
}

package dev.slipway.planner.rollout;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.planning.Rollout;
import dev.slipway.planner.engine.Agenda;
import dev.slipway.planner.engine.Failures;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * Lets a rollout's members start, a batch at a time, until too many have failed. A member comes to the gate only when
 * nothing else holds it back, so one that has started always ends.
 *
 * <p>Nothing here is stored. A planner that takes the run up again finds who has started from the recorded work, and the
 * bounds of the batches follow from their number.
 */
public final class Gate {
    private record Kind(String resource, boolean deletion) {}

    private record Seat(Member member, int position, Group group) {}

    private record Waiting(Seat seat, Runnable work) {}

    private static final class Group {
        final NavigableMap<Integer, Waiting> waiting = new TreeMap<>();
        int size;
        int started;
    }

    private final Agenda agenda;
    private final Rollout rollout;
    private final int parallelism;
    private final int hosts;
    private final int tolerated;
    private final Map<Member, Seat> seats = new HashMap<>();
    private final Map<Kind, Group> groups = new LinkedHashMap<>();
    private final Deque<Waiting> batch = new ArrayDeque<>();
    private final Set<Member> underWay = new HashSet<>();
    private final Set<String> started = new HashSet<>();
    private final Set<String> failed = new HashSet<>();

    /** The members start in the order in which they are given, as far as they are ready. */
    public Gate(Agenda agenda, Rollout rollout, int parallelism, List<Member> members) {
        this.agenda = agenda;
        this.rollout = rollout;
        this.parallelism = parallelism;
        this.hosts = (int) members.stream().map(Member::address).distinct().count();
        this.tolerated = rollout.tolerated(hosts);
        for (Member member : members) {
            Group group = groups.computeIfAbsent(new Kind(member.resource(), member.deletion()), kind -> new Group());
            seats.put(member, new Seat(member, group.size++, group));
        }
        agenda.whenIdle(this::admit);
    }

    /** A gate with no members, which holds nothing back. */
    public static Gate open(Agenda agenda) {
        return new Gate(agenda, new Rollout(null, null), 1, List.of());
    }

    /** Does a piece of work in its member's turn, or at once if that is no member. The turn lasts until {@link #leave}. */
    public void enter(Member member, String firstBatch, Runnable work) {
        Seat seat = seats.get(member);
        if (seat == null || underWay.contains(member)) {
            work.run();
        } else if (agenda.isRecorded(firstBatch)) {
            start(new Waiting(seat, work));
        } else {
            seat.group().waiting.put(seat.position(), new Waiting(seat, work));
        }
    }

    public void leave(Member member, boolean succeeded) {
        if (underWay.remove(member) && !succeeded) {
            failed.add(member.address());
        }
    }

    /** Once the run is over, has its failure say what the rollout kept from starting. */
    public void explain(Failures failures) {
        if (batch.isEmpty() && groups.values().stream().allMatch(group -> group.waiting.isEmpty())) {
            return;
        }
        int left = hosts - started.size();
        failures.stopped("The rollout stopped after " + failed.size() + " of " + hosts + " hosts failed, where "
                + (tolerated == 0 ? "none" : tolerated) + " may."
                + (left == 0 ? "" : " " + left + (left == 1 ? " was" : " were") + " skipped."));
    }

    /** Starts one member, so that the next sees whether it failed at once. */
    private void admit() {
        if (failed.size() > tolerated || underWay.size() >= parallelism) {
            return;
        }
        if (batch.isEmpty() && (underWay.isEmpty() || rollout.batchSize() == null)) {
            // Old objects go before further new ones come.
            fill(true);
            if (batch.isEmpty()) {
                fill(false);
            }
        }
        if (!batch.isEmpty()) {
            start(batch.remove());
        }
    }

    /** Takes the next batch of each resource, as long as together they are no larger than one of the whole run's. */
    private void fill(boolean deletions) {
        int room = rollout.batchAt(started.size(), hosts).size();
        groups.forEach((kind, group) -> {
            if (kind.deletion() != deletions || group.waiting.isEmpty()) {
                return;
            }
            int rest = rollout.batchAt(group.started, group.size).to() - group.started;
            int size = Math.min(rest, group.waiting.size());
            if (batch.isEmpty() || batch.size() + size <= room) {
                for (int taken = 0; taken < size; taken++) {
                    batch.add(requireNonNull(group.waiting.pollFirstEntry()).getValue());
                }
            }
        });
    }

    private void start(Waiting next) {
        next.seat().group().started++;
        started.add(next.seat().member().address());
        underWay.add(next.seat().member());
        agenda.after(List.of(), next.work());
    }
}

package dev.slipway.executor.claims;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedSet;

/**
 * Shares an executor's capacity between runs. A free place goes to the waiting run that holds the fewest. While one run
 * holds most of them, a few spare ones serve the others, which so need not wait for one of its steps to end.
 */
final class Places {
    /** Any more are dropped, and announced again. */
    private static final int MOST_WAITING_OF_A_RUN = 100_000;

    /** A batch that has a place, which it must {@link #vacate}. */
    record Place(String run, String batch) {}

    private final int capacity;
    private final int spare;
    private final Map<String, SequencedSet<String>> waiting = new LinkedHashMap<>();
    private final Map<String, Integer> held = new HashMap<>();
    private int busy;

    Places(int capacity) {
        this.capacity = capacity;
        this.spare = capacity == 1 ? 0 : Math.ceilDiv(capacity, 10);
    }

    synchronized void offer(List<Place> wanted) {
        for (Place place : wanted) {
            SequencedSet<String> queue = waiting.computeIfAbsent(place.run(), run -> new LinkedHashSet<>());
            if (queue.size() < MOST_WAITING_OF_A_RUN) {
                queue.add(place.batch());
            }
        }
        notifyAll();
    }

    /** Waits until some batch can have a place, and gives places to as many as can. */
    synchronized List<Place> take() throws InterruptedException {
        List<Place> taken = takeFree();
        while (taken.isEmpty()) {
            wait();
            taken = takeFree();
        }
        return taken;
    }

    synchronized List<Place> takeFree() {
        List<Place> taken = new ArrayList<>();
        for (Optional<String> run = next(); run.isPresent(); run = next()) {
            taken.add(seat(run.get()));
        }
        return taken;
    }

    synchronized void vacate(Place place) {
        held.computeIfPresent(place.run(), (run, count) -> count == 1 ? null : count - 1);
        busy--;
        notifyAll();
    }

    synchronized int busy() {
        return busy;
    }

    private Optional<String> next() {
        return waiting.keySet().stream()
                .min(Comparator.comparingInt(this::heldBy))
                .filter(run -> busy < capacity || deservesSpare(run));
    }

    private boolean deservesSpare(String run) {
        return busy < capacity + spare
                && heldBy(run) < spare
                && held.values().stream().anyMatch(count -> count > capacity / 2);
    }

    /** The run goes to the back, so that those which hold equally many take turns. */
    private Place seat(String run) {
        SequencedSet<String> queue = Optional.ofNullable(waiting.remove(run)).orElseThrow();
        Place place = new Place(run, queue.removeFirst());
        if (!queue.isEmpty()) {
            waiting.put(run, queue);
        }
        held.merge(run, 1, Integer::sum);
        busy++;
        return place;
    }

    private int heldBy(String run) {
        return held.getOrDefault(run, 0);
    }
}

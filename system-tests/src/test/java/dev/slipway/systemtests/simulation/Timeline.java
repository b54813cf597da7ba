package dev.slipway.systemtests.simulation;

import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/** The simulation's only clock and only source of chance. Time passes by taking the next event. */
final class Timeline implements InstantSource {
    private record Event(long at, long number, Runnable work) {}

    private final PriorityQueue<Event> events =
            new PriorityQueue<>(Comparator.comparingLong(Event::at).thenComparingLong(Event::number));
    private final List<String> trace = new ArrayList<>();
    private final SplittableRandom random;
    private long now;
    private long scheduled;

    Timeline(long seed) {
        random = new SplittableRandom(seed);
    }

    @Override
    public Instant instant() {
        return Instant.ofEpochMilli(now);
    }

    @Override
    public long millis() {
        return now;
    }

    void after(long millis, Runnable work) {
        events.add(new Event(now + millis, scheduled++, work));
    }

    void every(long millis, Runnable work) {
        after(millis, () -> {
            work.run();
            every(millis, work);
        });
    }

    void next() {
        Event event = events.remove();
        now = event.at();
        event.work().run();
    }

    boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    /** Both bounds are included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    void note(String what) {
        trace.add(now + " ms: " + what);
    }

    List<String> trace() {
        return trace;
    }
}

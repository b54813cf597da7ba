package dev.slipway.systemtests.chaos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** What can be done to a cluster. The dear ones are rarer, since a JVM's start takes the processor from the work that is to be hit. */
enum Fault {
    KILL_EXECUTOR(2),
    KILL_PLANNER(1),
    KILL_STATE(1),
    KILL_GATEWAY(1),
    PAUSE_EXECUTOR(3),
    PAUSE_PLANNER(2),
    PAUSE_STATE(1),
    PAUSE_GATEWAY(1),
    RESTART_KAFKA(1),
    KILL_POSTGRESQL(1),
    DELETE_TOPICS(1),
    CUT_SSH(8),
    UNREADABLE_MESSAGE(3),
    /** No promise covers this one. It is there to see the judge fail. */
    KILL_EXECUTORS_AND_ERASE_MARKERS(0);

    private final int weight;

    Fault(int weight) {
        this.weight = weight;
    }

    /** Each kind comes once, and from then on by its weight. */
    static List<Fault> deal(int count, Random random) {
        List<Fault> faults = new ArrayList<>();
        while (faults.size() < count) {
            List<Fault> deck = new ArrayList<>();
            for (Fault fault : values()) {
                deck.addAll(Collections.nCopies(faults.isEmpty() ? Math.min(1, fault.weight) : fault.weight, fault));
            }
            Collections.shuffle(deck, random);
            faults.addAll(deck);
        }
        return faults.subList(0, count);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}

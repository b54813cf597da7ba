package dev.slipway.planner.engine;

import java.util.ArrayDeque;
import java.util.Deque;

/** Bounds how many pieces of work are under way. Each piece must {@link #leave} once, however it ends. */
public final class Lane {
    private final Agenda agenda;
    private final int width;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private int inside;

    Lane(Agenda agenda, int width) {
        this.agenda = agenda;
        this.width = width;
    }

    /** Work whose first batch is recorded was admitted by an earlier planner, and does not queue again. */
    public void enter(String firstBatch, Runnable work) {
        if (agenda.isRecorded(firstBatch)) {
            start(work);
        } else {
            waiting.add(work);
        }
    }

    public void leave() {
        inside--;
    }

    void admit() {
        while (inside < width && !waiting.isEmpty()) {
            start(waiting.remove());
        }
    }

    private void start(Runnable work) {
        inside++;
        agenda.soon(work);
    }
}

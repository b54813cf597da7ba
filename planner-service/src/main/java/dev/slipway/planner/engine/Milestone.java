package dev.slipway.planner.engine;

import java.util.ArrayList;
import java.util.List;

/** A success that other work waits for. A failure leaves it unreached. */
public final class Milestone {
    private final Agenda agenda;
    private final List<Runnable> followers = new ArrayList<>();
    private boolean reached;

    Milestone(Agenda agenda) {
        this.agenda = agenda;
    }

    public void reach() {
        reached = true;
        followers.forEach(agenda::soon);
        followers.clear();
    }

    void then(Runnable work) {
        if (reached) {
            agenda.soon(work);
        } else {
            followers.add(work);
        }
    }
}

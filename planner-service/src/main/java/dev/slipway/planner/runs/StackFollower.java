package dev.slipway.planner.runs;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.Bundle;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.Turn;
import dev.slipway.contracts.planning.TurnRequest;
import dev.slipway.contracts.state.PlannerCalls;
import dev.slipway.planner.engine.Engine;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Keeps up with one stack, for one thread at a time. All that it holds is a cache, which it drops after any trouble. */
final class StackFollower {
    /** Runs that may have brought a planner down are taken up one at a time, so that only the guilty one is blamed again. */
    private static final Lock SUSPECTS = new ReentrantLock();

    private record Following(String run, RunStatus phase, Engine engine, long cursor) {}

    private final String stack;
    private final PlannerCalls state;
    private final Blobs blobs;
    private final Consumer<BatchReady> publisher;
    private final Set<String> preferredPlugins;
    private @Nullable Following following;

    /** A run whose apply has just begun. It is taken up without waiting for the news, once its plan's engine can go. */
    private @Nullable String applying;

    StackFollower(
            String stack,
            PlannerCalls state,
            Blobs blobs,
            Consumer<BatchReady> publisher,
            Set<String> preferredPlugins) {
        this.preferredPlugins = preferredPlugins;
        this.stack = stack;
        this.state = state;
        this.blobs = blobs;
        this.publisher = publisher;
    }

    /** Asks what has happened, and acts on it. A sweep also announces again the batches that nobody holds. False if no run needed it. */
    boolean takeTurn(boolean sweep) {
        boolean needed = askAndAct(sweep);
        String run = applying;
        applying = null;
        if (run != null) {
            takeUp(run);
        }
        return needed;
    }

    private boolean askAndAct(boolean sweep) {
        Following before = following;
        following = null;
        Turn turn = state.turn(
                stack,
                before == null
                        ? new TurnRequest(null, 0, sweep)
                        : new TurnRequest(before.run(), before.cursor(), sweep));
        turn.unclaimed().forEach(publisher);
        String run = turn.run();
        if (run == null) {
            return false;
        }
        if (before != null && before.run().equals(run) && before.phase() == turn.status()) {
            Following next = new Following(run, before.phase(), before.engine(), turn.cursor());
            Decisions decisions =
                    turn.outcomes().isEmpty() ? null : next.engine().advance(turn.outcomes());
            if (decisions == null || decisions.none()) {
                following = next;
            } else {
                record(next, decisions);
            }
        } else if (turn.suspect()) {
            SUSPECTS.lock();
            try {
                takeUp(run);
            } finally {
                SUSPECTS.unlock();
            }
        } else {
            takeUp(run);
        }
        return true;
    }

    /** Even empty decisions are recorded here: they show that loading the run did the planner no harm. */
    private void takeUp(String run) {
        RunSnapshot snapshot = state.load(run);
        Engine engine = WatchedEngine.of(
                snapshot, Engines.of(snapshot, bundle -> new BundleTree(new Bundle(blobs, bundle)), preferredPlugins));
        record(new Following(run, snapshot.status(), engine, snapshot.cursor()), engine.advance(List.of()));
    }

    private void record(Following run, Decisions decisions) {
        RunStatus status = state.record(run.run(), run.phase(), decisions);
        decisions
                .batches()
                .forEach(batch -> publisher.accept(BatchReady.of(batch.id(), batch.pool(), batch.route(), run.run())));
        following = status == run.phase() && decisions.ending() == null ? run : null;
        if (run.phase() == RunStatus.PLANNING && status == RunStatus.APPLYING) {
            applying = run.run();
        }
    }
}

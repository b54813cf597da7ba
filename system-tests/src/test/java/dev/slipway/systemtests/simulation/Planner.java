package dev.slipway.systemtests.simulation;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.Turn;
import dev.slipway.contracts.planning.TurnRequest;
import dev.slipway.planner.engine.BundleFiles;
import dev.slipway.planner.engine.Engine;
import dev.slipway.planner.runs.Engines;
import dev.slipway.state.ledger.MemoryStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes turns as {@code StackFollower} does, around the real engines. Each call is a point at which it can crash or pause. */
final class Planner extends Node {
    private record Following(String run, RunStatus phase, Engine engine, long cursor) {}

    private final Network network;
    private final MemoryStore store;
    private final BundleFiles files;
    private final Consumer<BatchReady> publisher;
    private Following following;
    private boolean busy;
    private boolean news;
    private boolean sweepDue;

    Planner(
            String name,
            Timeline time,
            Network network,
            MemoryStore store,
            BundleFiles files,
            Consumer<BatchReady> publisher) {
        super(name, time);
        this.network = network;
        this.store = store;
        this.files = files;
        this.publisher = publisher;
    }

    @Override
    void forget() {
        following = null;
        busy = false;
    }

    void wake(boolean sweep) {
        news = true;
        sweepDue |= sweep;
        if (!busy) {
            next();
        }
    }

    private void next() {
        busy = news;
        if (busy) {
            Following before = following;
            TurnRequest request = before == null
                    ? new TurnRequest(null, 0, sweepDue)
                    : new TurnRequest(before.run(), before.cursor(), sweepDue);
            following = null;
            news = false;
            sweepDue = false;
            network.call(this, () -> store.turn(request), turn -> act(before, turn), this::next);
        }
    }

    private void act(Following before, Turn turn) {
        turn.unclaimed().forEach(publisher);
        if (turn.run() == null) {
            next();
        } else if (before != null && before.run().equals(turn.run()) && before.phase() == turn.status()) {
            Following run = new Following(turn.run(), before.phase(), before.engine(), turn.cursor());
            Decisions decisions =
                    turn.outcomes().isEmpty() ? null : run.engine().advance(turn.outcomes());
            if (decisions == null || decisions.none()) {
                following = run;
                next();
            } else {
                record(run, decisions);
            }
        } else {
            network.call(
                    this,
                    () -> store.load(turn.run()),
                    loaded -> loaded.ifPresentOrElse(this::takeUp, this::next),
                    this::next);
        }
    }

    private void takeUp(RunSnapshot snapshot) {
        time.note(name + " takes up " + snapshot.id());
        Engine engine = Engines.of(snapshot, bundle -> files);
        record(new Following(snapshot.id(), snapshot.status(), engine, snapshot.cursor()), engine.advance(List.of()));
    }

    private void record(Following run, Decisions decisions) {
        Consumer<Optional<RunStatus>> recorded = status -> {
            if (status.isPresent()) {
                decisions
                        .batches()
                        .forEach(batch ->
                                publisher.accept(BatchReady.of(batch.id(), batch.pool(), batch.route(), run.run())));
                following = status.get() == run.phase() && decisions.ending() == null ? run : null;
            }
            next();
        };
        network.call(this, () -> store.record(run.run(), run.phase(), decisions), recorded, this::next);
    }
}

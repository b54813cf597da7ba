package dev.slipway.planner.engine;

import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.work.StepResult;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * The work that is ready, and the batches that other work waits for. A run is taken up by doing all its work again: a
 * batch that is recorded already is not sent, and its stored outcome arrives like a new one.
 */
public final class Agenda {
    private final Set<String> recorded;
    private final Map<String, StepResult> unread = new HashMap<>();
    private final Map<String, Consumer<StepResult>> awaited = new HashMap<>();
    private final Deque<Runnable> ready = new ArrayDeque<>();
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Runnable> idle = new ArrayList<>();
    private final List<NewBatch> batches = new ArrayList<>();

    public Agenda(RunSnapshot snapshot) {
        this.recorded = snapshot.batches();
        snapshot.outcomes().forEach(this::receive);
    }

    public Milestone milestone() {
        return new Milestone(this);
    }

    public Lane lane(int width) {
        Lane lane = new Lane(this, width);
        lanes.add(lane);
        return lane;
    }

    /** Calls {@code hook} each time that all the outcomes so far have had their effect. It may add work. */
    public void whenIdle(Runnable hook) {
        idle.add(hook);
    }

    /** Does some work once all the milestones are reached, and so never if one of them is not. */
    public void after(Collection<Milestone> milestones, Runnable work) {
        AtomicInteger missing = new AtomicInteger(milestones.size() + 1);
        Runnable countDown = () -> {
            if (missing.decrementAndGet() == 0) {
                work.run();
            }
        };
        milestones.forEach(milestone -> milestone.then(countDown));
        soon(countDown);
    }

    /** A milestone that is reached when all of these are. */
    public Milestone all(Collection<Milestone> milestones) {
        Milestone all = milestone();
        after(milestones, all::reach);
        return all;
    }

    public void send(NewBatch batch, Consumer<StepResult> then) {
        StepResult stored = unread.remove(batch.id());
        if (stored != null) {
            soon(() -> then.accept(stored));
            return;
        }
        awaited.put(batch.id(), then);
        if (!isRecorded(batch.id())) {
            batches.add(batch);
        }
    }

    /** Does all that these outcomes allow, and returns the new batches. */
    public List<NewBatch> work(List<BatchOutcome> outcomes) {
        outcomes.forEach(this::receive);
        do {
            while (!ready.isEmpty()) {
                ready.remove().run();
            }
            // Only now is it known how much of each lane the recorded batches take.
            lanes.forEach(Lane::admit);
            if (ready.isEmpty()) {
                idle.forEach(Runnable::run);
            }
        } while (!ready.isEmpty());
        List<NewBatch> fresh = List.copyOf(batches);
        batches.clear();
        return fresh;
    }

    /** Whether no outcome is awaited, so that nothing more can happen. */
    public boolean isExhausted() {
        return awaited.isEmpty();
    }

    public boolean isRecorded(String batch) {
        return recorded.contains(batch);
    }

    /** Queueing, rather than calling, keeps a long chain of dependencies off the stack. */
    void soon(Runnable work) {
        ready.add(work);
    }

    private void receive(BatchOutcome outcome) {
        Consumer<StepResult> then = awaited.remove(outcome.batch());
        if (then == null) {
            unread.put(outcome.batch(), outcome.result());
        } else {
            soon(() -> then.accept(outcome.result()));
        }
    }
}

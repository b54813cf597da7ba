package dev.slipway.cli.progress;

import dev.slipway.cli.shell.Words;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.api.StepView;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** What the events so far say about a run: how far it is, and which steps are busy. */
final class Board {
    /** A step that has started and not ended. */
    static final class Busy {
        final StepView step;
        final Instant since;
        final OutputLines output = new OutputLines();
        String lastLine = "";
        String lastNotice = "";

        Busy(StepView step, Instant since) {
            this.step = step;
            this.since = since;
        }
    }

    private final Supplier<Instant> clock;
    private final Map<String, Busy> busy = new LinkedHashMap<>();
    private RunStatus status = RunStatus.QUEUED;
    private boolean begun;
    private Instant since;
    private int total;
    private int ended;
    private int failed;

    Board(Supplier<Instant> clock) {
        this.clock = clock;
        this.since = clock.get();
    }

    void update(RunView run, Instant time) {
        if (!begun || run.status() != status) {
            status = run.status();
            since = notLaterThanNow(time);
        }
        begun = true;
        total = run.steps().total();
    }

    /** Notes a step's start, and tells whether that is news: a step that another executor takes over starts twice. */
    boolean start(StepView step, Instant time) {
        return busy.putIfAbsent(step.id(), new Busy(step, notLaterThanNow(time))) == null;
    }

    /** Whether there is a run yet. Starting the server and sending the bundle come first, and can take long. */
    boolean begun() {
        return begun;
    }

    Optional<Busy> end(StepView step) {
        ended++;
        if (step.status() == StepStatus.FAILED || step.status() == StepStatus.INTERRUPTED) {
            failed++;
        }
        return Optional.ofNullable(busy.remove(step.id()));
    }

    Optional<Busy> busy(String step) {
        return Optional.ofNullable(busy.get(step));
    }

    /** The busy steps, the oldest first. */
    Collection<Busy> busy() {
        return busy.values();
    }

    RunStatus status() {
        return status;
    }

    /** How long the run has had its status. */
    Duration elapsed() {
        return Duration.between(since, clock.get());
    }

    String elapsed(Busy step) {
        return Words.duration(Duration.between(step.since, clock.get()));
    }

    int total() {
        return Math.max(total, ended + busy.size());
    }

    int ended() {
        return ended;
    }

    int failed() {
        return failed;
    }

    /** An event's own time counts, since a run may be joined late. The server's clock may be ahead of this one. */
    private Instant notLaterThanNow(Instant time) {
        Instant now = clock.get();
        return time.isBefore(now) ? time : now;
    }
}

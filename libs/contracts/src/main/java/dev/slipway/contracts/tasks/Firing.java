package dev.slipway.contracts.tasks;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.api.ApiError;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One occasion on which a task is run, with its retries. One that applies or destroys is an event of the task once it ends.
 *
 * @param number its place among the firings that have ended, or 0 until it does
 * @param runs its attempts, oldest first
 * @param error absent unless it has failed
 */
public record Firing(
        String id,
        long number,
        String task,
        Purpose purpose,
        Reason reason,
        List<String> runs,
        Instant startTime,
        @Nullable Instant endTime,
        @Nullable ApiError error,
        TaskEvent.Config config) {
    /** What it does with the task's inputs. */
    public enum Purpose implements WireName {
        APPLY,
        PLAN,
        DESTROY,
        /** Only reads them, so that a new task runs at the first change. */
        OBSERVE;

        public boolean makesEvent() {
            return this == APPLY || this == DESTROY;
        }
    }

    /** What set it off. */
    public enum Reason implements WireName {
        START,
        REQUEST,
        CATALOG,
        SCHEDULE,
        WEBHOOK
    }

    public boolean ended() {
        return endTime != null;
    }

    public boolean succeeded() {
        return ended() && error == null;
    }

    public Optional<String> lastRun() {
        return runs.isEmpty() ? Optional.empty() : Optional.of(runs.getLast());
    }
}

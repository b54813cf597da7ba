package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Where a task stands. Its stack may have firings without having a task, as for an inspection.
 *
 * @param version grows with every change to the task or its firings
 * @param watched absent unless the task is enabled
 * @param seen the digest of the trigger that was last applied, well or not
 * @param lastFailed the newest event is a failure
 * @param lastTick the schedule goes on from here
 * @param busy a firing is open, so that no trigger can make another
 * @param next the firing that needs an attempt
 */
public record TaskTurn(
        long version,
        @Nullable Task watched,
        @Nullable String seen,
        boolean lastFailed,
        Instant lastTick,
        @Nullable Delivery delivery,
        boolean busy,
        @Nullable Due next) {
    /** {@code attempts} have been made so far. The next is due after {@code delay}. */
    public record Due(String firing, int attempts, Firing.Purpose purpose, Task task, Duration delay) {}

    /** For finding out cheaply which tasks need a turn. One is {@code waiting} if it has an open firing with no run under way. */
    public record Mark(String stack, long version, boolean waiting) {}

    /**
     * What came of reading a task's inputs: a run, an error, or neither for a firing that only observes.
     *
     * @param seen the digest of the trigger in these inputs
     */
    public record Attempt(
            @Nullable NewRun run,
            @Nullable String seen,
            @Nullable ApiError error) {
        public static Attempt failure(String code, String message) {
            return new Attempt(null, null, ApiError.of(code, message));
        }
    }

    /** A new firing, which is refused if the task is no longer at {@code version}. So two planners fire it once. */
    public record Trigger(
            long version, Firing.Reason reason, @Nullable Attempt attempt) {}
}

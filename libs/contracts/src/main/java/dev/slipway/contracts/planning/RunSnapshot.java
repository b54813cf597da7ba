package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.RunStatus;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * All that a planner needs to take a run up, wherever it stands.
 *
 * @param seed makes {@code uuid()} repeatable
 * @param applyingSince makes {@code timestamp()} repeatable
 * @param state the stack's state, while the run is planning
 * @param plan the stored plan, while it is applying
 * @param batches the ids of the batches recorded so far
 * @param trace the {@code traceparent} of the request that started the run
 */
public record RunSnapshot(
        String id,
        Action action,
        RunStatus status,
        RunSettings settings,
        String seed,
        Instant plannedAt,
        @Nullable Instant applyingSince,
        @Nullable StackState state,
        @Nullable Plan plan,
        Set<String> batches,
        List<BatchOutcome> outcomes,
        long cursor,
        @Nullable String trace) {
    public RunSnapshot(
            String id,
            Action action,
            RunStatus status,
            RunSettings settings,
            String seed,
            Instant plannedAt,
            @Nullable Instant applyingSince,
            @Nullable StackState state,
            @Nullable Plan plan,
            Set<String> batches,
            List<BatchOutcome> outcomes,
            long cursor) {
        this(
                id,
                action,
                status,
                settings,
                seed,
                plannedAt,
                applyingSince,
                state,
                plan,
                batches,
                outcomes,
                cursor,
                null);
    }

    public RunOptions.Goal goal() {
        return action == Action.DESTROY
                ? RunOptions.Goal.DESTROY
                : settings.options().goal();
    }

    /** The same run, further on. */
    public RunSnapshot withProgress(Set<String> recorded, List<BatchOutcome> ended) {
        return new RunSnapshot(
                id, action, status, settings, seed, plannedAt, applyingSince, state, plan, recorded, ended, cursor);
    }
}

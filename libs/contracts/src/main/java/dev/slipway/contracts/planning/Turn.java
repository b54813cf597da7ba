package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.messages.BatchReady;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What has happened to a stack.
 *
 * @param run the run that needs decisions; absent if there is none, or it is being cancelled
 * @param suspect a planner has loaded the run and then decided nothing, so the run may have brought it down
 * @param outcomes the batches that have ended since the cursor, if the planner has been following this run
 * @param unclaimed batches that have gone too long without a live lease
 */
public record Turn(
        @Nullable String run,
        @Nullable RunStatus status,
        boolean suspect,
        long cursor,
        List<BatchOutcome> outcomes,
        List<BatchReady> unclaimed) {}

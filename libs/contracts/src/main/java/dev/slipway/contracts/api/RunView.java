package dev.slipway.contracts.api;

import dev.slipway.contracts.planning.RunOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run.
 *
 * @param resumes the failed run that this one carries on from
 * @param changes absent until the run is planned
 * @param outputs set when an apply ends; sensitive values are left out
 * @param warnings what the apply found that stops nothing, such as a failed {@code check}
 */
public record RunView(
        String id,
        String stack,
        Action action,
        RunOptions.Goal goal,
        @Nullable String resumes,
        RunStatus status,
        StepCounts steps,
        @Nullable ChangeCounts changes,
        Map<String, OutputView> outputs,
        @Nullable ApiError error,
        Instant createdAt,
        @Nullable Instant startedAt,
        @Nullable Instant applyingSince,
        @Nullable Instant endedAt,
        List<Problem> warnings) {}

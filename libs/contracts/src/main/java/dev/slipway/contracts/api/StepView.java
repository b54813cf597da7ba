package dev.slipway.contracts.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One step of a run.
 *
 * @param kind {@code create}, {@code update}, {@code delete}, {@code read}, or a provisioner's type, which
 *     {@link #AT_DESTROY} follows if it has {@code when = destroy}
 * @param file with {@code line}, the block that asked for the step; absent if that block is gone
 * @param lastOutput the end of the output, for a step that did not succeed
 */
public record StepView(
        String id,
        String address,
        String kind,
        @Nullable String host,
        @Nullable String file,
        int line,
        StepStatus status,
        @Nullable Integer exitStatus,
        @Nullable ApiError error,
        @Nullable String lastOutput,
        @Nullable Instant startedAt,
        @Nullable Instant endedAt) {
    public static final String AT_DESTROY = ":destroy";
}

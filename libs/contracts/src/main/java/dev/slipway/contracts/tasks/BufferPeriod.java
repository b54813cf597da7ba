package dev.slipway.contracts.tasks;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/** A task runs after {@code min} of quiet, and at latest {@code max} after the first change. Both are Go durations. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record BufferPeriod(
        @Nullable Boolean enabled,
        @Nullable String min,
        @Nullable String max) {}

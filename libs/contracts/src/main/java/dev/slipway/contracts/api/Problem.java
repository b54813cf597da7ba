package dev.slipway.contracts.api;

import org.jspecify.annotations.Nullable;

/**
 * A diagnostic about a configuration. Lines and columns count from 1, and are 0 where there is no file.
 *
 * @param severity {@code error}, {@code warning} or {@code note}
 */
public record Problem(
        String severity,
        String summary,
        String detail,
        @Nullable String file,
        int line,
        int column,
        int endLine,
        int endColumn) {}

package dev.slipway.contracts.api;

import java.util.Locale;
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
        int endColumn) {
    public static Problem unplaced(Enum<?> severity, String summary, String detail) {
        return new Problem(severity.name().toLowerCase(Locale.ROOT), summary, detail, null, 0, 0, 0, 0);
    }

    public Problem at(String file, int line, int column, int endLine, int endColumn) {
        return new Problem(severity, summary, detail, file, line, column, endLine, endColumn);
    }
}

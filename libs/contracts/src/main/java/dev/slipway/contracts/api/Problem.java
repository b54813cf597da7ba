package dev.slipway.contracts.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A diagnostic about a configuration. Lines and columns count from 1, and are 0 where there is no file.
 *
 * @param severity {@code error}, {@code warning} or {@code note}
 * @param subject what a plugin said it about, from which the planner finds its place
 */
public record Problem(
        String severity,
        String summary,
        String detail,
        @Nullable String file,
        int line,
        int column,
        int endLine,
        int endColumn,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Subject subject) {

    /**
     * A part of a block.
     *
     * @param address the instance, if the step was about several
     * @param provider whether the part is in the {@code provider} block
     * @param path attribute names, keys and indexes; empty for the whole block
     */
    public record Subject(@Nullable String address, boolean provider, List<String> path) {}

    public Problem(
            String severity,
            String summary,
            String detail,
            @Nullable String file,
            int line,
            int column,
            int endLine,
            int endColumn) {
        this(severity, summary, detail, file, line, column, endLine, endColumn, null);
    }

    public static Problem unplaced(Enum<?> severity, String summary, String detail) {
        return new Problem(severity.name().toLowerCase(Locale.ROOT), summary, detail, null, 0, 0, 0, 0);
    }

    public Problem at(String file, int line, int column, int endLine, int endColumn) {
        return new Problem(severity, summary, detail, file, line, column, endLine, endColumn);
    }

    public Problem about(Subject part) {
        return new Problem(severity, summary, detail, file, line, column, endLine, endColumn, part);
    }

    /** With each of its texts changed, as by masking. */
    public Problem withTexts(UnaryOperator<String> change) {
        Subject part = subject == null
                ? null
                : new Subject(
                        subject.address(),
                        subject.provider(),
                        subject.path().stream().map(change).toList());
        return new Problem(
                severity, change.apply(summary), change.apply(detail), file, line, column, endLine, endColumn, part);
    }
}

package dev.slipway.contracts.planning;

import dev.slipway.contracts.WireName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one run departs from planning the whole configuration. A later run inherits none of it.
 *
 * @param targets empty for everything
 */
public record RunOptions(
        Goal goal,
        List<String> targets,
        List<String> replace,
        boolean refresh,
        @Nullable Resume resume) {
    public static final RunOptions NONE = new RunOptions(Goal.CONVERGE, List.of(), List.of(), true, null);

    /** What the plan aims at. A run whose action is a destroy has {@link #DESTROY}, whatever is given here. */
    public enum Goal implements WireName {
        CONVERGE,
        DESTROY,
        REFRESH
    }

    /** The run carries on from this failed one. */
    public record Resume(String run, boolean rerunInterrupted) {}
}

package dev.slipway.contracts.planning;

import dev.slipway.contracts.WireName;
import dev.slipway.contracts.api.ServiceOperation;
import dev.slipway.contracts.work.RunTerraform;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one run departs from planning the whole configuration. A later run inherits none of it.
 *
 * @param targets empty for everything
 * @param rollout absent if the hosts go as fast as they can, however many fail
 */
public record RunOptions(
        Goal goal,
        List<String> targets,
        List<String> replace,
        boolean refresh,
        @Nullable Resume resume,
        @Nullable Services services,
        @Nullable Terraform terraform,
        @Nullable Rollout rollout) {
    public static final RunOptions NONE = new RunOptions(Goal.CONVERGE, List.of(), List.of(), true, null);

    /** What the plan aims at. A run whose action is a destroy has {@link #DESTROY}, whatever is given here. */
    public enum Goal implements WireName {
        CONVERGE,
        DESTROY,
        REFRESH
    }

    /** The run carries on from this failed one. */
    public record Resume(String run, boolean rerunInterrupted) {}

    /** The run does this with the services of that name, or with all. */
    public record Services(
            ServiceOperation operation, @Nullable String name, int lines) {}

    /** The run is this one step, in whose output the secrets are masked. */
    public record Terraform(RunTerraform work, List<String> secrets) {
        @Override
        public String toString() {
            return work.toString();
        }
    }

    public static RunOptions of(Terraform terraform) {
        return new RunOptions(Goal.CONVERGE, List.of(), List.of(), true, null, null, terraform, null);
    }

    public RunOptions with(@Nullable Rollout other) {
        return new RunOptions(goal, targets, replace, refresh, resume, services, terraform, other);
    }

    public RunOptions(
            Goal goal,
            List<String> targets,
            List<String> replace,
            boolean refresh,
            @Nullable Resume resume,
            @Nullable Services services) {
        this(goal, targets, replace, refresh, resume, services, null, null);
    }

    public RunOptions(Goal goal, List<String> targets, List<String> replace, boolean refresh, @Nullable Resume resume) {
        this(goal, targets, replace, refresh, resume, null);
    }
}

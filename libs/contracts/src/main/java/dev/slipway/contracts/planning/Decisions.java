package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a planner has decided about a run. Recording the same decisions twice changes nothing. */
public record Decisions(
        List<NewStep> steps,
        List<NewBatch> batches,
        @Nullable Planned planned,
        @Nullable Ending ending) {
    public boolean none() {
        return steps.isEmpty() && batches.isEmpty() && planned == null && ending == null;
    }

    /** Planning is over. {@code steps} are all that applying the plan will take. */
    public record Planned(Plan plan, PlanView view, List<NewStep> steps) {}

    /**
     * Nothing more can be done.
     *
     * @param error absent if the run succeeded
     * @param outputs the outputs that could be worked out
     * @param keptOutputs those that could not, and keep their old values
     * @param origins by address, the new origins of instances that did not change otherwise
     */
    public record Ending(
            @Nullable ApiError error,
            Map<String, OutputView> outputs,
            Set<String> keptOutputs,
            Map<String, ResourceOrigin> origins) {}
}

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
        List<Move> moves,
        List<NewStep> steps,
        List<NewBatch> batches,
        @Nullable Planned planned,
        @Nullable Ending ending) {
    public static Decisions of(Planned planned) {
        return new Decisions(List.of(), List.of(), List.of(), planned, null);
    }

    /** Fails the run, and leaves the stack's outputs as they are. */
    public static Decisions failure(ApiError error) {
        return new Decisions(List.of(), List.of(), List.of(), null, new Ending(error, null, Set.of(), Map.of()));
    }

    public boolean none() {
        return moves.isEmpty() && steps.isEmpty() && batches.isEmpty() && planned == null && ending == null;
    }

    /** An instance in the state gets a new address, before any batch concerns it. */
    public record Move(String from, String to) {}

    /** Planning is over. {@code steps} are all that applying the plan will take. */
    public record Planned(Plan plan, PlanView view, List<NewStep> steps) {}

    /**
     * Nothing more can be done.
     *
     * @param error absent if the run succeeded
     * @param outputs the outputs that could be worked out; absent if evaluation broke off, and all keep their values
     * @param keptOutputs those that could not, and keep their old values
     * @param origins by address, the new origins of instances that did not change otherwise
     */
    public record Ending(
            @Nullable ApiError error,
            @Nullable Map<String, OutputView> outputs,
            Set<String> keptOutputs,
            Map<String, ResourceOrigin> origins) {}
}

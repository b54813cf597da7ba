package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.Problem;
import dev.slipway.contracts.api.ServiceView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a planner has decided about a run. Recording the same decisions twice changes nothing.
 *
 * @param edits made before any of the run's changes, and only the first time that the run has any
 */
public record Decisions(
        List<StateEdit> edits,
        List<Amendment> amendments,
        List<NewStep> steps,
        List<NewBatch> batches,
        @Nullable Planned planned,
        @Nullable Ending ending) {
    public static Decisions of(Planned planned) {
        return new Decisions(List.of(), List.of(), List.of(), List.of(), planned, null);
    }

    /** Fails the run, and leaves the stack's outputs as they are. */
    public static Decisions failure(ApiError error) {
        return new Decisions(
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                null,
                new Ending(error, null, Set.of(), List.of(), List.of()));
    }

    public boolean none() {
        return edits.isEmpty()
                && amendments.isEmpty()
                && steps.isEmpty()
                && batches.isEmpty()
                && planned == null
                && ending == null;
    }

    /** What the state is to remember for an object's removal. The object itself does not change. */
    public record Amendment(
            String address, ResourceOrigin origin, @Nullable Provisioners teardown, List<InstalledService> services) {
        public StoredResource applyTo(StoredResource object) {
            return object.with(origin, teardown).withServices(services);
        }
    }

    /** Planning is over. {@code steps} are all that applying the plan will take. */
    public record Planned(Plan plan, PlanView view, List<NewStep> steps) {}

    /**
     * Nothing more can be done.
     *
     * @param error absent if the run succeeded
     * @param outputs the outputs that could be worked out; absent if evaluation broke off, and all keep their values
     * @param keptOutputs those that could not, and keep their old values
     * @param services what a run about services found
     */
    public record Ending(
            @Nullable ApiError error,
            @Nullable Map<String, OutputView> outputs,
            Set<String> keptOutputs,
            List<Problem> warnings,
            List<ServiceView> services) {}
}

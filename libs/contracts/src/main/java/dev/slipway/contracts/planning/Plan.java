package dev.slipway.contracts.planning;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.OutputView;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A plan as the planner applies it: every object that the run concerns, changed or not, with its values whole.
 *
 * @param edits the moves, imports and outside changes, which come first
 * @param outputs the new outputs of a destroy or a refresh, which evaluate nothing when they are applied
 * @param keptOutputs the outputs that the run leaves as they are
 * @param plugins absent if the run needs none
 */
public record Plan(
        List<Instance> instances,
        List<StateEdit> edits,
        Map<String, OutputView> outputs,
        Set<String> keptOutputs,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable PluginChoices plugins) {

    public Plan(
            List<Instance> instances, List<StateEdit> edits, Map<String, OutputView> outputs, Set<String> keptOutputs) {
        this(instances, edits, outputs, keptOutputs, null);
    }

    public PluginChoices chosenPlugins() {
        return requireNonNullElse(plugins, PluginChoices.NONE);
    }
    /**
     * One object.
     *
     * @param prior how the state has it after the edits; absent for a create and a data source
     * @param origin how the configuration has it; absent for a delete, and for an instance outside the targets
     * @param planned its attributes afterwards; absent for a delete
     * @param createFirst it is deleted only after the changes around it
     * @param provisioners the positions of the create-time provisioners that are to run
     * @param teardown what runs before it is deleted
     * @param services the positions of the prior services that are removed, or that a run about services concerns
     */
    public record Instance(
            String address,
            ChangeAction action,
            @Nullable StoredResource prior,
            @Nullable ResourceOrigin origin,
            @Nullable String planned,
            boolean createFirst,
            List<Integer> provisioners,
            @Nullable Teardown teardown,
            List<Integer> services) {
        /** An update may concern only its services. */
        public boolean callsProvider() {
            return action.creates()
                    || (action == ChangeAction.UPDATE
                            && !requireNonNull(prior).object().attributes().equals(planned));
        }
    }

    /** An object's destroy-time provisioners, and the positions of those that are to run. */
    public record Teardown(Provisioners provisioners, List<Integer> positions) {}
}

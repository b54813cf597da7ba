package dev.slipway.planner.plan;

import static java.util.Objects.requireNonNull;

import dev.slipway.configuration.address.InstanceAddress;
import dev.slipway.configuration.address.ObjectAddress;
import dev.slipway.configuration.address.ResourceAddress;
import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.ChangeAction;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.planning.ResourceOrigin;
import dev.slipway.contracts.planning.StoredResource;
import dev.slipway.hcl.diagnostic.SourceRange;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a plan does with one object.
 *
 * @param prior as it exists now; absent for a create and a data source
 * @param origin absent for a delete, and for an instance outside the targets
 * @param planned its attributes afterwards, encoded
 *
 * @param block absent if it is gone
 */
record Change(
        ObjectAddress address,
        ChangeAction action,
        @Nullable StoredResource prior,
        @Nullable ResourceOrigin origin,
        @Nullable String planned,
        Notes notes,
        Setup setup,
        @Nullable SourceRange block) {
    /**
     * What is run for an object that stays or is new.
     *
     * @param provisioners the create-time ones that come into play
     * @param positions of those that run, among all of the block's
     * @param removals the positions of the prior services that are removed first
     */
    record Setup(List<PlanView.PlannedProvisioner> provisioners, List<Integer> positions, List<Integer> removals) {
        static final Setup NONE = new Setup(List.of(), List.of(), List.of());

        boolean any() {
            return !positions.isEmpty() || !removals.isEmpty();
        }
    }

    /** What only people need to know. {@code reason} is the cause in words. */
    record Notes(
            @Nullable Cause cause,
            @Nullable String reason,
            List<String> requiresReplace,
            @Nullable String movedFrom,
            @Nullable String importId) {
        static final Notes NONE = new Notes(null, null, List.of(), null, null);

        static Notes of(Cause cause, String reason) {
            return new Notes(cause, reason, List.of(), null, null);
        }

        Notes withMove(@Nullable String from) {
            return new Notes(cause, reason, requiresReplace, from, importId);
        }
    }

    /** An instance that the run only reads. */
    static Change none(InstanceAddress address, @Nullable StoredResource prior, String value) {
        return new Change(
                ObjectAddress.current(address), ChangeAction.NONE, prior, null, value, Notes.NONE, Setup.NONE, null);
    }

    /** The positions of the prior services that are removed. */
    List<Integer> removals() {
        return action.deletes()
                ? IntStream.range(0, requireNonNull(prior).services().size())
                        .boxed()
                        .toList()
                : setup.removals();
    }

    ResourceAddress resource() {
        return address.instance().resource();
    }
}

package dev.slipway.gateway.editing;

import dev.slipway.contracts.api.StateChangeView.ObjectChange;
import dev.slipway.contracts.planning.StateEdit;
import dev.slipway.contracts.state.StateChange;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A change that has been worked out from a state, and not yet made. */
record Proposal(
        List<StateEdit> edits, StateChange.@Nullable Pushed pushed, List<ObjectChange> shown, List<String> warnings) {
    /** One whose edits are all that there is to say. */
    static Proposal of(List<StateEdit> edits) {
        return new Proposal(edits, null, describe(edits), List.of());
    }

    static List<ObjectChange> describe(List<StateEdit> edits) {
        return edits.stream()
                .map(edit -> new ObjectChange(
                        edit.from(), edit.to() == null ? null : edit.to().address()))
                .toList();
    }

    boolean changesNothing() {
        return edits.isEmpty() && pushed == null;
    }
}

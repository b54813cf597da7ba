package dev.slipway.contracts.state;

import dev.slipway.contracts.api.OutputView;
import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.planning.StateEdit;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A user's change to a stack's state. It is made whole, and only if the state is still at {@code baseSerial}.
 *
 * @param pushed the rest of a state file, if the edits come from one
 */
public record StateChange(
        long baseSerial,
        List<StateEdit> edits,
        @Nullable Pushed pushed,
        @Nullable String idempotencyKey,
        Receipt receipt) {
    /** The code of the refusal when the serial has moved. The change can then be worked out again. */
    public static final String OVERTAKEN = "state_changed";

    /** {@code lineage} is absent if the file has none. */
    public record Pushed(@Nullable String lineage, long serial, Map<String, OutputView> outputs) {}

    /** {@code requestDigest} tells a repeated request from another that reuses its key. */
    public record Receipt(String requestDigest, StateChangeView answer) {}

    /**
     * What a change is worked out from.
     *
     * @param state absent if there is no such stack
     * @param receipt present if the change with this key has been made
     */
    public record Basis(
            @Nullable StackState state,
            @Nullable String activeRun,
            @Nullable Receipt receipt) {}

    /** The refusal of a change while a run holds the stack. */
    public static RefusedException busy(String run) {
        return new RefusedException(
                409, "run_active", "Run " + run + " is using this stack's state. Wait for it to end, or cancel it.");
    }
}

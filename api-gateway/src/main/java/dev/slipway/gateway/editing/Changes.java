package dev.slipway.gateway.editing;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateChange;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Works a change out from a stack's state and has it made, again if the state changes in between. */
final class Changes {
    private static final int MOST_ATTEMPTS = 5;
    private static final StackState NO_STATE = new StackState("", 0, List.of(), Map.of());

    /**
     * One request.
     *
     * @param digest tells it from another with the same key
     * @param creates it may be the first that names its stack
     */
    record Order(String stack, @Nullable String key, String digest, boolean dryRun, boolean creates) {}

    private final GatewayCalls state;

    Changes(GatewayCalls state) {
        this.state = state;
    }

    StateChangeView make(Order order, Function<StackState, Proposal> rule) {
        for (int attempt = 1; ; attempt++) {
            try {
                return attempt(order, rule);
            } catch (RefusedException refusal) {
                if (attempt == MOST_ATTEMPTS || !refusal.error().code().equals(StateChange.OVERTAKEN)) {
                    throw refusal;
                }
            }
        }
    }

    private StateChangeView attempt(Order order, Function<StackState, Proposal> rule) {
        StateChange.Basis basis = state.basis(order.stack(), order.key());
        if (basis.receipt() != null) {
            return repeat(order, basis.receipt());
        }
        if (basis.state() == null && !order.creates()) {
            throw new RefusedException(404, "not_found", "There is no stack \"" + order.stack() + "\".");
        }
        if (basis.activeRun() != null && !order.dryRun()) {
            throw StateChange.busy(basis.activeRun());
        }
        StackState before = requireNonNullElse(basis.state(), NO_STATE);
        Proposal proposal = rule.apply(before);
        StateChangeView answer = new StateChangeView(before.serial(), proposal.shown(), proposal.warnings());
        return order.dryRun() || proposal.changesNothing()
                ? answer
                : state.change(
                        order.stack(),
                        new StateChange(
                                before.serial(),
                                proposal.edits(),
                                proposal.pushed(),
                                order.key(),
                                new StateChange.Receipt(order.digest(), answer)));
    }

    private static StateChangeView repeat(Order order, StateChange.Receipt receipt) {
        if (!receipt.requestDigest().equals(order.digest())) {
            throw new RefusedException(
                    409,
                    "idempotency_key_reused",
                    "This Idempotency-Key made a different change to the stack's state.");
        }
        return receipt.answer();
    }
}

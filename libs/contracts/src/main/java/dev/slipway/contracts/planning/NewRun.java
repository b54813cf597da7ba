package dev.slipway.contracts.planning;

import dev.slipway.contracts.api.Action;
import dev.slipway.contracts.api.Callback;
import org.jspecify.annotations.Nullable;

/**
 * A checked request, for the state service to store.
 *
 * @param requestDigest tells a repeated request from another that reuses its key
 */
public record NewRun(
        Action action,
        boolean autoApprove,
        RunSettings settings,
        @Nullable String idempotencyKey,
        String requestDigest,
        @Nullable Callback callback) {

    public NewRun(
            Action action,
            boolean autoApprove,
            RunSettings settings,
            @Nullable String idempotencyKey,
            String requestDigest) {
        this(action, autoApprove, settings, idempotencyKey, requestDigest, null);
    }
}

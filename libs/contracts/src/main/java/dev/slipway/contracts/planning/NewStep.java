package dev.slipway.contracts.planning;

import org.jspecify.annotations.Nullable;

/**
 * A step, announced before its input is known.
 *
 * @param batch the batch that will carry it
 * @param readOnly it is part of planning, and the API does not list it
 */
public record NewStep(
        String id,
        String batch,
        String address,
        String kind,
        @Nullable String host,
        @Nullable String file,
        int line,
        boolean readOnly) {}

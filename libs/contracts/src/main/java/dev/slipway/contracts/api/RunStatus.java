package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** Where a run stands. It never leaves a status that has ended it. */
public enum RunStatus implements WireName {
    QUEUED,
    PLANNING,
    AWAITING_APPROVAL,
    APPLYING,
    SUCCEEDED,
    FAILED,
    CANCELLED;

    public boolean ended() {
        return this == SUCCEEDED || this == FAILED || this == CANCELLED;
    }

    /** Whether the run holds its stack, so that others queue. */
    public boolean active() {
        return this == PLANNING || this == APPLYING;
    }
}

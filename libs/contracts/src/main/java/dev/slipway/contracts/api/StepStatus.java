package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** Where a step stands. It never leaves a status that has ended it. */
public enum StepStatus implements WireName {
    PENDING,
    RUNNING,
    SUCCEEDED,
    FAILED,
    /** The step may have run, and its outcome cannot be known. */
    INTERRUPTED,
    SKIPPED,
    CANCELLED;

    public boolean ended() {
        return this != PENDING && this != RUNNING;
    }
}

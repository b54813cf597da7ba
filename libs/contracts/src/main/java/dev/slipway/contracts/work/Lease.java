package dev.slipway.contracts.work;

import dev.slipway.contracts.WireName;

/**
 * The answer to a {@link Renewal}.
 *
 * @param stored how many of the claim's reports are in the database
 */
public record Lease(String batch, Standing standing, long stored) {
    public enum Standing implements WireName {
        HELD,
        /** Still held, and the run is being cancelled. */
        CANCELLING,
        /** Every step's result is stored. */
        DONE,
        /** Another claim has the batch, or it was given up. */
        LOST
    }
}

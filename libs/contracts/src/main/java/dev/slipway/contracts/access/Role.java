package dev.slipway.contracts.access;

import dev.slipway.contracts.WireName;

/** What a caller may do. Each role includes the ones before it. */
public enum Role implements WireName {
    /** Reads all but states and sensitive outputs. */
    VIEWER,
    /** Also starts, approves and cancels runs, and changes states and tasks. */
    OPERATOR,
    /** Also manages tokens and the tasks' setup, and reads the audit log. */
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }
}

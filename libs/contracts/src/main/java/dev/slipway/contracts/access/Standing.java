package dev.slipway.contracts.access;

import dev.slipway.contracts.WireName;

/** Whether a token or a session still holds. */
public enum Standing implements WireName {
    ACTIVE,
    EXPIRED,
    REVOKED
}

package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** What a run does. */
public enum Action implements WireName {
    PLAN,
    APPLY,
    DESTROY,
    /** Asks the hosts about the stack's services, or acts on them. It changes no state. */
    SERVICES
}

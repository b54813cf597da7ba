package dev.slipway.contracts.api;

import dev.slipway.contracts.WireName;

/** What a run does with each of a stack's services. */
public enum ServiceOperation implements WireName {
    LIST,
    LOGS,
    RESTART,
    STOP
}

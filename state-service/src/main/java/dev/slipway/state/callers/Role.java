package dev.slipway.state.callers;

/** The services that call this one. */
public enum Role {
    GATEWAY,
    PLANNER,
    EXECUTOR
}

package dev.slipway.executor.plugin.protocol;

/** A major version of the protocol. The two differ in the names of some calls, and in nested attributes. */
public enum Protocol {
    V5,
    V6
}

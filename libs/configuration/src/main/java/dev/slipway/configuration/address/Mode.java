package dev.slipway.configuration.address;

/** Whether Slipway makes a resource, or only reads it. */
public enum Mode {
    MANAGED,
    DATA;

    /** What an address has before the type. */
    String prefix() {
        return this == DATA ? "data." : "";
    }
}

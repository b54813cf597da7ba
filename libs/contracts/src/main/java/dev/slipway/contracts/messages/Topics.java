package dev.slipway.contracts.messages;

/** The names of the topics that are not fixed in a service's settings. */
public final class Topics {
    public static final String DEFAULT_POOL = "default";

    private Topics() {}

    public static String steps(String pool) {
        return "slipway.steps." + pool;
    }
}

package dev.slipway.contracts.messages;

/** The names of the topics. Each service's settings tie its channels to them. */
public final class Topics {
    public static final String CHANGES = "slipway.changes";
    public static final String RESULTS = "slipway.results";
    public static final String DEFAULT_POOL = "default";

    private Topics() {}

    public static String steps(String pool) {
        return "slipway.steps." + pool;
    }
}

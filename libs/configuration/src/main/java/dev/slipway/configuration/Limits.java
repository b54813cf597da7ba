package dev.slipway.configuration;

/**
 * How large a configuration may be.
 *
 * @param fileBytes the size of one configuration or variable file
 * @param nestingDepth of blocks, expressions and values
 * @param instances of all resources together
 * @param elements in one value, at every depth
 */
public record Limits(long fileBytes, int nestingDepth, int instances, int elements) {
    public static final Limits DEFAULT = new Limits(8L * 1024 * 1024, 200, 100_000, 1_000_000);
}

package dev.slipway.configuration.blocks;

import dev.slipway.hcl.diagnostic.SourceRange;

/**
 * A {@code backend} or {@code cloud} block: a sign that the configuration has state somewhere else.
 *
 * @param type the backend's label, or "cloud"
 */
public record Backend(String type, SourceRange range) {}

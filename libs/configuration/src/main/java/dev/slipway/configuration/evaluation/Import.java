package dev.slipway.configuration.evaluation;

import dev.slipway.hcl.diagnostic.SourceRange;

/** The existing object that an {@code import} block gives to one instance. */
public record Import(String id, SourceRange range) {}

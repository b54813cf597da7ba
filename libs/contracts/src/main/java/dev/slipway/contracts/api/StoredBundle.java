package dev.slipway.contracts.api;

/** The answer to {@code POST /v1/bundles}. */
public record StoredBundle(String id) {}

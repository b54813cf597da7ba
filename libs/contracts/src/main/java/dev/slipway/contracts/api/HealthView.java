package dev.slipway.contracts.api;

/** The answer of {@code /v1/health}. */
public record HealthView(String status, String version) {}

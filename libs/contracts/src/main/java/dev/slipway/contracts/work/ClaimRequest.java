package dev.slipway.contracts.work;

import java.util.List;

/** An executor asks for batches that it was told about. */
public record ClaimRequest(String executor, String pool, List<String> batches) {}

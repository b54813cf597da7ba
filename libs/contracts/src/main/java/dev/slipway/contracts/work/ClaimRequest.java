package dev.slipway.contracts.work;

import java.util.List;

/** An executor asks for batches that it was told about. That of the {@code localServer} works in its callers' directories. */
public record ClaimRequest(String executor, String pool, boolean localServer, List<String> batches) {}

package dev.slipway.contracts.access;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A request to change something.
 *
 * @param address the network address that it came from
 * @param request its method, path and query
 * @param subject what it was about, besides the stack and the run
 * @param status of the answer; absent while there is none, or if the gateway stopped before it
 */
public record AuditEntry(
        long id,
        Instant time,
        String actor,
        String actorId,
        String address,
        String action,
        String request,
        @Nullable String stack,
        @Nullable String run,
        @Nullable String subject,
        @Nullable Integer status) {}

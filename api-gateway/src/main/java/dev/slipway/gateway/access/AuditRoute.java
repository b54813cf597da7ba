package dev.slipway.gateway.access;

import dev.slipway.contracts.access.AuditEntry;
import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.AuditCalls;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import dev.slipway.gateway.http.Requester;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Reads the audit log. */
@Path("/v1/audit")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(value = Role.ADMIN, checksStacks = true)
public class AuditRoute {
    private final AuditCalls state;
    private final Requester requester;

    AuditRoute(StateAccess state, Requester requester) {
        this.state = state.audit();
        this.requester = requester;
    }

    @GET
    @Operation(summary = "Who has asked for which change, newest first")
    public Page<AuditEntry> entries(
            @RestQuery @Nullable String stack,
            @RestQuery @Nullable String run,
            @RestQuery @Nullable String actor,
            @RestQuery @Nullable String action,
            @RestQuery @Nullable String cursor,
            @RestQuery @Nullable String limit) {
        if (actor != null && actor.chars().anyMatch(Character::isISOControl)) {
            throw Parameters.bad("An actor's name has no control characters.");
        }
        return state.search(new AuditCalls.Search(
                requester.grant().stacks(),
                stack == null ? null : Parameters.name("stack", stack),
                run == null ? null : Parameters.name("run", run),
                actor,
                action == null ? null : Parameters.name("logged action", action),
                Parameters.cursor(cursor),
                Parameters.limit(limit)));
    }
}

package dev.slipway.gateway.executors;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.ExecutorView;
import dev.slipway.contracts.api.Page;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import io.smallrye.common.annotation.RunOnVirtualThread;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists the executors, the idle ones too. */
@Path("/v1/executors")
@Produces(MediaType.APPLICATION_JSON)
@RunOnVirtualThread
@Needs(Role.VIEWER)
public class ExecutorListRoute {
    private final GatewayCalls state;

    ExecutorListRoute(StateAccess state) {
        this.state = state.calls();
    }

    @GET
    @Operation(summary = "List the executors that were heard from in the last hour")
    public Page<ExecutorView> list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return state.executors(Parameters.cursor(cursor), Parameters.limit(limit));
    }
}

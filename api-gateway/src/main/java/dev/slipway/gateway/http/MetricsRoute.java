package dev.slipway.gateway.http;

import dev.slipway.contracts.access.Role;
import dev.slipway.operations.Metrics;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** A gateway's port is public, and the local server's metrics name tasks and pools, so here they take a token. */
@Path(Metrics.PATH)
@Needs(Role.VIEWER)
public class MetricsRoute {
    private final Metrics metrics;

    MetricsRoute(Metrics metrics) {
        this.metrics = metrics;
    }

    @GET
    @Operation(hidden = true)
    public Response read() {
        return Response.ok(metrics.scrape(), Metrics.MEDIA_TYPE).build();
    }
}

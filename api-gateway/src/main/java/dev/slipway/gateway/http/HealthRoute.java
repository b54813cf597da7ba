package dev.slipway.gateway.http;

import dev.slipway.contracts.Release;
import dev.slipway.contracts.api.HealthView;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;

/** The one route that needs no token. */
@Path("/v1/health")
@Produces(MediaType.APPLICATION_JSON)
public class HealthRoute {
    private final HealthView healthy = new HealthView("ok", Release.version());

    @GET
    @NonBlocking
    public HealthView health() {
        return healthy;
    }
}

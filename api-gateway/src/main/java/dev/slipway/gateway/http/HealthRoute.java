package dev.slipway.gateway.http;

import dev.slipway.contracts.Release;
import dev.slipway.contracts.api.HealthView;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;

/** The one route that needs no token. */
@Path("/v1/health")
public class HealthRoute {
    private final HealthView healthy = new HealthView("ok", Release.version());

    @GET
    @NonBlocking
    public HealthView health() {
        return healthy;
    }
}

package dev.slipway.gateway.http;

import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Says that the gateway is up, as Consul-Terraform-Sync does. It needs no token. */
@Path("/v1/health")
@Produces(MediaType.APPLICATION_JSON)
@Anonymous(Anonymous.When.ALWAYS)
public class HealthRoute {
    @GET
    @NonBlocking
    @Operation(summary = "Whether the gateway is up")
    public Map<String, String> health() {
        return Map.of();
    }
}

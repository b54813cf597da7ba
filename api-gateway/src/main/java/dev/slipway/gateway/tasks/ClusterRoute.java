package dev.slipway.gateway.tasks;

import dev.slipway.contracts.state.RefusedException;
import dev.slipway.gateway.http.Anonymous;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** A route of Consul-Terraform-Sync Enterprise, which the open edition refuses too. */
@Path("/v1/status/cluster")
@Produces(MediaType.APPLICATION_JSON)
@Anonymous(Anonymous.When.ALWAYS)
public class ClusterRoute {
    @GET
    @NonBlocking
    @Operation(hidden = true)
    public void refuse() {
        throw new RefusedException(
                405,
                "method_not_allowed",
                "Slipway has no cluster status: every planner is active, and Kafka shares the tasks out.");
    }
}

package dev.slipway.gateway.bundles;

import dev.slipway.contracts.access.Role;
import dev.slipway.contracts.api.StoredBundle;
import dev.slipway.gateway.LimitSettings;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Audited;
import dev.slipway.gateway.http.Needs;
import dev.slipway.gateway.http.Parameters;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.nio.file.Files;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** Stores files that a task is to name. */
@Path("/v1/bundles")
@Produces(MediaType.APPLICATION_JSON)
@Needs(value = Role.OPERATOR, checksStacks = true)
public class BundleRoute {
    private final Bundles bundles;

    BundleRoute(StateAccess state, LimitSettings limits) {
        this.bundles = Bundles.of(state.blobs(), limits);
    }

    @POST
    @Consumes(MediaType.WILDCARD)
    @Operation(summary = "Store a tar.gz file as a bundle")
    @Audited("bundle.store")
    @APIResponse(responseCode = "201", description = "The bundle is stored.")
    public RestResponse<StoredBundle> store(@Nullable File archive) throws IOException {
        if (archive == null) {
            throw Parameters.bad("The body must be a tar.gz file.");
        }
        try {
            return RestResponse.status(
                    RestResponse.Status.CREATED,
                    new StoredBundle(bundles.store(() -> new FileInputStream(archive), archive.length())));
        } finally {
            Files.deleteIfExists(archive.toPath());
        }
    }
}

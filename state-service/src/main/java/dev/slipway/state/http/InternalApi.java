package dev.slipway.state.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slipway.contracts.Json;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.state.StateSettings;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.SimpleResourceInfo;

/** Lets only the other services use this one's routes, and speaks their JSON. */
@Singleton
public final class InternalApi implements ObjectMapperCustomizer {
    private final String token;

    InternalApi(@ConfigProperty(name = "slipway.service-token") String token) {
        this.token = token;
    }

    @Override
    public void customize(ObjectMapper mapper) {
        Json.configure(mapper);
    }

    /** Goes by the class that a request has matched, since the local server has the gateway's routes too. */
    @ServerRequestFilter(nonBlocking = true)
    public void authenticate(ContainerRequestContext request, SimpleResourceInfo route) {
        if (route.getResourceClass().getName().startsWith(StateSettings.class.getPackageName())
                && !Digests.bears(request.getHeaderString(HttpHeaders.AUTHORIZATION), token)) {
            throw new RefusedException(401, "unauthorized", "These routes are for Slipway's own services.");
        }
    }
}

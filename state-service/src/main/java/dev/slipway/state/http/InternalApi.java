package dev.slipway.state.http;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.slipway.contracts.Json;
import dev.slipway.state.StateSettings;
import dev.slipway.state.callers.Credentials;
import io.quarkus.jackson.ObjectMapperCustomizer;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.HttpHeaders;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Lets each of the other services use only its own routes, and speaks their JSON. */
@Singleton
public final class InternalApi implements ObjectMapperCustomizer {
    private final Credentials credentials;

    InternalApi(Credentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public void customize(ObjectMapper mapper) {
        Json.configure(mapper);
    }

    /** Goes by the class that a request has matched, since the local server has the gateway's routes too. */
    @ServerRequestFilter(nonBlocking = true)
    public void authenticate(ContainerRequestContext request, ResourceInfo route) {
        if (route.getResourceClass().getName().startsWith(StateSettings.class.getPackageName())) {
            credentials
                    .identify(request.getHeaderString(HttpHeaders.AUTHORIZATION))
                    .requireRoute(route.getResourceClass(), route.getResourceMethod());
        }
    }
}

package dev.slipway.gateway.http;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.gateway.GatewaySettings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.SimpleResourceInfo;

/** Asks for the admin token before a body is read. It goes by the class that a request has matched, not by its path. */
@Singleton
public final class Authentication {
    private final String token;
    private final Admission admission;

    Authentication(@ConfigProperty(name = "slipway.admin-token") String token, Admission admission) {
        this.token = token;
        this.admission = admission;
    }

    @ServerRequestFilter(nonBlocking = true)
    public Optional<Response> check(ContainerRequestContext request, SimpleResourceInfo route) {
        Class<?> routes = route.getResourceClass();
        // The local server has the state service's routes too, and they have a token of their own.
        boolean guarded = routes.getName().startsWith(GatewaySettings.class.getPackageName());
        String authorization = request.getHeaderString(HttpHeaders.AUTHORIZATION);
        if (!guarded
                || Digests.bears(authorization, token)
                || admission.admits(routes.getAnnotation(Anonymous.class), request)) {
            return Optional.empty();
        }
        String message = authorization == null
                ? "Send a token in the header \"Authorization: Bearer TOKEN\"."
                : "The token is not valid for this server.";
        return Optional.of(GatewayErrors.answer(401, ApiError.of("unauthorized", message))
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }
}

package dev.slipway.gateway.http;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.crypto.Digests;
import dev.slipway.gateway.GatewaySettings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;
import org.jboss.resteasy.reactive.server.SimpleResourceInfo;
import org.jspecify.annotations.Nullable;

/** Asks for the admin token before a body is read. It goes by the class that a request has matched, not by its path. */
@Singleton
public final class Authentication {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final String token;
    private final boolean loopback;
    private final Optional<GatewaySettings.Role> anonymousRole;

    Authentication(
            @ConfigProperty(name = "slipway.admin-token") String token,
            @ConfigProperty(name = "quarkus.http.host") String host,
            GatewaySettings settings)
            throws UnknownHostException {
        this.token = token;
        this.loopback = InetAddress.getByName(host).isLoopbackAddress();
        this.anonymousRole = settings.anonymousRole();
    }

    @ServerRequestFilter(nonBlocking = true)
    public Optional<Response> check(ContainerRequestContext request, SimpleResourceInfo route) {
        Class<?> routes = route.getResourceClass();
        String authorization = request.getHeaderString(HttpHeaders.AUTHORIZATION);
        // The local server has the state service's routes too, and they have a token of their own.
        if (!routes.getName().startsWith(GatewaySettings.class.getPackageName())
                || Digests.bears(authorization, token)
                || admits(routes.getAnnotation(Anonymous.class), request)) {
            return Optional.empty();
        }
        String message = authorization == null
                ? "Send a token in the header \"Authorization: Bearer TOKEN\"."
                : "The token is not valid for this server.";
        return Optional.of(GatewayErrors.answer(401, ApiError.of("unauthorized", message))
                .header(HttpHeaders.WWW_AUTHENTICATE, "Bearer")
                .build());
    }

    private boolean admits(@Nullable Anonymous mark, ContainerRequestContext request) {
        return mark != null
                && switch (mark.value()) {
                    case ALWAYS -> true;
                    // A web page can point a name of its own at loopback.
                    case ON_LOOPBACK ->
                        (loopback
                                        && LOOPBACK_HOST
                                                .matcher(requireNonNullElse(
                                                        request.getHeaderString(HttpHeaders.HOST), "localhost"))
                                                .matches())
                                || roleAdmits(request);
                    case BY_ROLE -> roleAdmits(request);
                };
    }

    /** Only a browser sends an origin, and no page that it shows may create a task. */
    private boolean roleAdmits(ContainerRequestContext request) {
        return request.getHeaderString(HttpHeaders.AUTHORIZATION) == null
                && anonymousRole
                        .filter(role -> request.getMethod().equals("GET")
                                || (role != GatewaySettings.Role.VIEWER && request.getHeaderString("Origin") == null))
                        .isPresent();
    }
}

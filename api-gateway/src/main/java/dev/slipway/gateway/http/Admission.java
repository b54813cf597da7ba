package dev.slipway.gateway.http;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.gateway.GatewaySettings;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.container.ContainerRequestContext;
import jakarta.ws.rs.core.HttpHeaders;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/** Which requests need no token. Its scope puts off its creation, since filters are made before the settings are read. */
@ApplicationScoped
public class Admission {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final boolean loopback;
    private final Optional<GatewaySettings.Role> role;

    Admission(@ConfigProperty(name = "quarkus.http.host") String host, GatewaySettings settings)
            throws UnknownHostException {
        this.loopback = InetAddress.getByName(host).isLoopbackAddress();
        this.role = settings.anonymousRole();
    }

    boolean admits(@Nullable Anonymous mark, ContainerRequestContext request) {
        return mark != null
                && switch (mark.value()) {
                    case ALWAYS -> true;
                    case ON_LOOPBACK -> (loopback && namesLoopback(request)) || roleAdmits(request);
                    case BY_ROLE -> roleAdmits(request);
                };
    }

    /** A web page can point a name of its own at loopback. */
    private static boolean namesLoopback(ContainerRequestContext request) {
        return LOOPBACK_HOST
                .matcher(requireNonNullElse(request.getHeaderString(HttpHeaders.HOST), "localhost"))
                .matches();
    }

    /** Only a browser sends an origin, and no page that it shows may create a task. */
    private boolean roleAdmits(ContainerRequestContext request) {
        return request.getHeaderString(HttpHeaders.AUTHORIZATION) == null
                && role.filter(given -> request.getMethod().equals("GET")
                                || (given != GatewaySettings.Role.VIEWER && request.getHeaderString("Origin") == null))
                        .isPresent();
    }
}

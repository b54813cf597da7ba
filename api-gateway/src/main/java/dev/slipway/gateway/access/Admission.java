package dev.slipway.gateway.access;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.access.Role;
import dev.slipway.gateway.GatewaySettings;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.HttpHeaders;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Which requests need no token. */
@Singleton
final class Admission {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final boolean loopback;
    private final Optional<Role> role;

    Admission(@ConfigProperty(name = "quarkus.http.host") String host, GatewaySettings settings)
            throws UnknownHostException {
        this.loopback = InetAddress.getByName(host).isLoopbackAddress();
        this.role = settings.anonymousRole();
    }

    /** The role that the request has without a token, if any. */
    Optional<Role> role(Visit visit) {
        return Optional.ofNullable(visit.rule().anonymous()).flatMap(when -> switch (when) {
            case ALWAYS -> Optional.of(Role.VIEWER);
            case ON_LOOPBACK -> loopback && namesLoopback(visit) ? Optional.of(Role.VIEWER) : bySetting(visit);
            case BY_ROLE -> bySetting(visit);
        });
    }

    /** A web page can point a name of its own at loopback. */
    private static boolean namesLoopback(Visit visit) {
        return LOOPBACK_HOST
                .matcher(requireNonNullElse(visit.header(HttpHeaders.HOST), "localhost"))
                .matches();
    }

    /** Only a browser sends an origin, and no page that it shows may create a task. */
    private Optional<Role> bySetting(Visit visit) {
        return role.filter(given -> visit.header(HttpHeaders.AUTHORIZATION) == null
                && (!visit.changes() || (given != Role.VIEWER && visit.header("Origin") == null)));
    }
}

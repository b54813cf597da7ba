package dev.slipway.executor.openstack.compute;

import dev.slipway.executor.cloud.Call;
import dev.slipway.executor.cloud.Intent;
import dev.slipway.executor.openstack.access.Launcher;
import dev.slipway.executor.provider.ProviderException;
import java.time.Duration;
import java.time.Instant;
import org.jboss.logging.Logger;

/**
 * Takes back a server that an executor launched after it had lost its step, as one does that wakes from a pause. The
 * executor that took over may have looked before the server was there, and made its own.
 */
final class LateLaunch {
    private static final Logger LOG = Logger.getLogger(LateLaunch.class);
    private static final Duration JUST_NOW = Duration.ofSeconds(10);

    private LateLaunch() {}

    /** It returns at once. */
    static void withdraw(Servers servers, String id, Intent intent) {
        servers.nova.inBackground(() -> {
            Call call = Call.detached(Duration.ofMinutes(2));
            try {
                if (isUnclaimed(servers, id, intent.storedAt().plus(Launcher.GRACE), call)
                        || servers.from(intent, call).stream()
                                .anyMatch(other -> !other.id().equals(id))) {
                    LOG.infof(
                            "Deleting the server %s, which was launched after its step had gone to another executor",
                            id);
                    servers.nova.delete(Servers.route(id), call);
                }
            } catch (ProviderException e) {
                LOG.warnf(
                        "The server %s may be a duplicate, and could not be checked or deleted: %s",
                        id, e.getMessage());
            }
        });
    }

    /** Whether it is brand new, though the looking has ended. One that has been there for a while may have been adopted. */
    private static boolean isUnclaimed(Servers servers, String id, Instant lookedUntil, Call call) {
        return servers.nova
                .find(Servers.route(id), call)
                .flatMap(reply -> reply.date()
                        .map(now -> Duration.between(
                                reply.read("server", Server.class).created(), now)))
                .filter(age -> age.abs().compareTo(JUST_NOW) < 0
                        && Instant.now().minus(age).isAfter(lookedUntil))
                .isPresent();
    }
}

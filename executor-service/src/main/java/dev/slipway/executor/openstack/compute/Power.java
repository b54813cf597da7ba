package dev.slipway.executor.openstack.compute;

import com.fasterxml.jackson.databind.node.NullNode;
import java.util.Locale;
import java.util.Optional;

/** An instance's {@code power_state}. */
final class Power {
    static final String ACTIVE = "active";
    static final String BUILD = "build";
    static final String ERROR = "error";
    static final String SHUTOFF = "shutoff";

    private static final String PAUSED = "paused";
    private static final String SHELVED = "shelved_offloaded";

    private Power() {}

    /** Empty for a status that passes, such as that of a reboot. */
    static Optional<String> of(Server server) {
        return switch (server.status()) {
            // When a shelved server leaves its host is the cloud's choice.
            case "SHELVED", "SHELVED_OFFLOADED" -> Optional.of(SHELVED);
            case Server.ACTIVE, Server.SHUTOFF, Server.BUILD, Server.ERROR, "PAUSED", "SUSPENDED" ->
                Optional.of(server.status().toLowerCase(Locale.ROOT));
            default -> Optional.empty();
        };
    }

    /** Takes a server that has settled, and gives it as it is afterwards. */
    static Server set(Machine machine, Server server, String wanted) {
        String state = of(server).orElse(server.status());
        if (state.equals(wanted)) {
            return server;
        }
        if (state.equals(ACTIVE) || (state.equals(SHUTOFF) && wanted.equals(SHELVED))) {
            return act(
                    machine, wanted.equals(SHUTOFF) ? "os-stop" : wanted.equals(PAUSED) ? "pause" : "shelve", wanted);
        }
        String wake = switch (state) {
            case SHELVED -> "unshelve";
            case PAUSED -> "unpause";
            case "suspended" -> "resume";
            default -> "os-start";
        };
        return set(machine, act(machine, wake, ACTIVE), wanted);
    }

    private static Server act(Machine machine, String action, String state) {
        return machine.act(
                action,
                NullNode.getInstance(),
                server -> of(server).equals(Optional.of(state)),
                action.replace("os-", "") + " it");
    }
}

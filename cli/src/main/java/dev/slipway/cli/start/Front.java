package dev.slipway.cli.start;

import dev.slipway.cli.client.Server;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.local.Loopback;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import dev.slipway.cli.shell.Words;
import dev.slipway.configuration.tasks.file.SyncConfiguration;
import dev.slipway.contracts.crypto.Pem;
import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;

/** Where a daemon's clients find the API: at the server itself, or at a relay on the configuration's port. */
final class Front implements Closeable {
    /**
     * What the configuration asks for.
     *
     * @param portWasSet the port is not just the default
     */
    record Wanted(int port, boolean portWasSet, Optional<Relay.Tls> tls) {
        /** Port 0 stands for any. */
        static Wanted by(SyncConfiguration configuration) {
            boolean any = configuration.port() == 0;
            return new Wanted(
                    any ? Loopback.freePort() : configuration.port(),
                    configuration.portIsSet() && !any,
                    configuration.tls().map(settings -> new Relay.Tls(Pem.context(settings), settings.verify())));
        }

        /** The port for a server that the daemon starts. With TLS, the configuration's is the relay's. */
        String serverPort(Shell shell) {
            String own = Integer.toString(port);
            Optional<String> named = shell.variable(HeldServer.PORT);
            return tls.isEmpty()
                    ? named.orElse(own)
                    : named.filter(other -> !other.equals(own)).orElseGet(() -> Integer.toString(Loopback.freePort()));
        }
    }

    private final URI address;
    private final Closeable listener;

    private Front(URI address, Closeable listener) {
        this.address = address;
        this.listener = listener;
    }

    static Front open(Shell shell, Wanted wanted, HeldServer server, Log log) {
        URI behind = server.api().address();
        boolean local = server.api().local();
        boolean samePort = local && behind.getPort() == wanted.port();
        if (wanted.tls().isEmpty() && (!local || server.isChild() || samePort || !wanted.portWasSet())) {
            return new Front(local ? localhost("http", behind.getPort()) : behind, () -> {});
        }
        if (samePort) {
            throw new CommandException(
                    "The tls block needs port " + wanted.port()
                            + ", where the local server listens without TLS. Run `slipway stop` first, or set another port in the configuration.");
        }
        Relay relay = Relay.open(
                wanted.port(),
                wanted.tls(),
                server.api()::address,
                Server.of(shell).tls(),
                log);
        URI address = localhost(wanted.tls().isPresent() ? "https" : "http", wanted.port());
        try {
            Closeable announcement =
                    local ? LocalServer.of(shell.environment()).announceRelay(wanted.port()) : () -> {};
            log.info("relaying to the server", Log.field("address", address), Log.field("server", behind));
            return new Front(address, () -> {
                // No client may send the token to a port that has been given up.
                try (relay) {
                    announcement.close();
                }
            });
        } catch (IOException e) {
            relay.close();
            throw new CommandException("Cannot note the daemon's port in SLIPWAY_HOME: " + Words.reason(e) + ".", e);
        }
    }

    URI address() {
        return address;
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }

    private static URI localhost(String scheme, int port) {
        return URI.create(scheme + "://localhost:" + port);
    }
}

package dev.slipway.cli.client;

import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.shell.Shell;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;

/** Where the server is, and how to get it back. */
public interface Server {
    /** An address without a final slash, and the token for it. */
    record Access(String address, String token) {
        @Override
        public String toString() {
            return address;
        }
    }

    /** The server that the environment names, or else the local one. Nothing is started yet. */
    static Server of(Shell shell) {
        return of(shell, Optional.empty());
    }

    static Server of(Shell shell, Optional<SSLContext> tls) {
        return shell.variable("SLIPWAY_ADDR")
                .<Server>map(address -> new RemoteServer(
                        "SLIPWAY_ADDR",
                        address,
                        () -> shell.variable("SLIPWAY_TOKEN").orElse(""),
                        tls.or(() -> ClientTls.of(shell).context())))
                .orElseGet(() -> new OwnServer(shell));
    }

    /** The server at an address that a flag or a variable gives. {@code token} is asked again after it was lost. */
    static Server at(String namedBy, String address, Supplier<String> token, Optional<SSLContext> tls) {
        return new RemoteServer(namedBy, address, token, tls);
    }

    /** A local server that this process has started, and does not start again. */
    static Server child(LocalServer.Endpoint endpoint) {
        Access access = new Access(endpoint.address().toString(), endpoint.token());
        return new Server() {
            @Override
            public Access locate() {
                return access;
            }

            @Override
            public boolean local() {
                return true;
            }
        };
    }

    /** Finds the server, and starts it if it is the local one and is not running. */
    Access locate();

    boolean local();

    /** What the user is to check if the server never answers. */
    default String namedBy() {
        return "SLIPWAY_ADDR";
    }

    /** Absent for the JDK's own authorities, and no certificate. */
    default Optional<SSLContext> tls() {
        return Optional.empty();
    }
}

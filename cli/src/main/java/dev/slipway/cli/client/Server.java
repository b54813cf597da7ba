package dev.slipway.cli.client;

import dev.slipway.cli.shell.Shell;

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
        return shell.variable("SLIPWAY_ADDR")
                .<Server>map(address -> new RemoteServer(
                        address, shell.variable("SLIPWAY_TOKEN").orElse("")))
                .orElseGet(() -> new OwnServer(shell));
    }

    /** Finds the server, and starts it if it is the local one and is not running. */
    Access locate();

    boolean local();
}

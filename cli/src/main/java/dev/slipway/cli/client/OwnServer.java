package dev.slipway.cli.client;

import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.shell.Shell;

/** The local server. */
final class OwnServer implements Server {
    private final Shell shell;
    private final LocalServer server;

    OwnServer(Shell shell) {
        this.shell = shell;
        this.server = LocalServer.of(shell.environment());
    }

    @Override
    public Access locate() {
        LocalServer.Endpoint endpoint = server.ensureRunning(shell.err());
        return new Access(endpoint.address().toString().replaceAll("/+$", ""), endpoint.token());
    }

    @Override
    public boolean local() {
        return true;
    }
}

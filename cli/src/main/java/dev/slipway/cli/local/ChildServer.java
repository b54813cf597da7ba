package dev.slipway.cli.local;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A local server that lives no longer than this process. */
public final class ChildServer {
    private final LocalServer home;
    private final Process process;
    private final LocalServer.Endpoint endpoint;

    ChildServer(LocalServer home, Process process, LocalServer.Endpoint endpoint) {
        this.home = home;
        this.process = process;
        this.endpoint = endpoint;
    }

    public LocalServer.Endpoint endpoint() {
        return endpoint;
    }

    public Path log() {
        return home.log();
    }

    /** Completes when the server ends, with whether it had been asked to, as by {@code slipway stop}. */
    public CompletableFuture<Boolean> ended() {
        return process.onExit().thenApply(ended -> LocalServer.isOrderly(ended.exitValue()));
    }

    /** Ends the server, or what it left running if it was killed. */
    public void stop() throws InterruptedException {
        home.end(process.toHandle());
        home.cleanUp();
    }
}

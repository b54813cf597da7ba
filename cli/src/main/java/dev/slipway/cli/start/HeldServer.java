package dev.slipway.cli.start;

import dev.slipway.cli.client.Api;
import dev.slipway.cli.client.Server;
import dev.slipway.cli.client.Transport;
import dev.slipway.cli.local.ChildServer;
import dev.slipway.cli.local.LocalServer;
import dev.slipway.cli.shell.CommandException;
import dev.slipway.cli.shell.Shell;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The server that runs the tasks. If this command had to start it, closing stops it. */
final class HeldServer implements AutoCloseable {
    static final String PORT = "SLIPWAY_PORT";
    static final String WATCH_TASKS = "SLIPWAY_PLANNER_WATCH_TASKS";
    static final String ANONYMOUS_ROLE = "SLIPWAY_GATEWAY_ANONYMOUS_ROLE";

    private final Api api;
    private final Optional<ChildServer> child;
    private final CompletableFuture<Boolean> ended;
    private final Log log;

    private HeldServer(Api api, Optional<ChildServer> child, Log log) {
        this.api = api;
        this.child = child;
        this.ended = child.map(ChildServer::ended).orElseGet(CompletableFuture::new);
        this.log = log;
    }

    /**
     * Finds the server, or starts the local one.
     *
     * @param own the settings for a server that is started
     * @throws java.util.concurrent.CancellationException if a signal comes first
     */
    static HeldServer take(Shell shell, Map<String, String> own, @Nullable String anonymousRole, Stop stop, Log log)
            throws InterruptedException {
        Api found = Api.of(shell);
        Map<String, String> settings = new HashMap<>(shell.environment());
        settings.putAll(own);
        if (anonymousRole != null) {
            settings.put(ANONYMOUS_ROLE, anonymousRole);
        }
        Optional<ChildServer> child = found.local()
                ? LocalServer.of(settings).startChild(() -> log.info("starting the local server"), stop::wasAsked)
                : Optional.empty();
        if (child.isPresent()) {
            log.info(
                    "the local server is listening",
                    Log.field("address", child.get().endpoint().address()));
            return new HeldServer(
                    new Api(Transport.of(shell, Server.child(child.get().endpoint()))), child, log);
        }
        if (anonymousRole != null) {
            throw new CommandException("-anonymous-role cannot take effect, since it is a setting of the server, and "
                    + (found.local()
                            ? "the local server runs already. Run `slipway stop` first."
                            : "SLIPWAY_ADDR names one that this command does not start. Set " + ANONYMOUS_ROLE
                                    + " on its gateway."));
        }
        log.info("using the server that runs already", Log.field("address", found.address()));
        return new HeldServer(found, child, log);
    }

    Api api() {
        return api;
    }

    boolean isChild() {
        return child.isPresent();
    }

    /** Completes if a child ends, with whether it was stopped in order. Another server is waited for when it is lost. */
    CompletableFuture<Boolean> ended() {
        return ended;
    }

    CommandException lost() {
        return new CommandException("The local server has ended."
                + child.map(own -> " Its log is " + own.log() + ".").orElse(""));
    }

    @Override
    public void close() {
        if (child.isEmpty()) {
            return;
        }
        try {
            log.info("stopping the local server");
            child.get().stop();
        } catch (CommandException e) {
            log.warn("the local server did not stop cleanly", Log.error(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}

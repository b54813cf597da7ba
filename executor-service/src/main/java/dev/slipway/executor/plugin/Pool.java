package dev.slipway.executor.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.plugin.process.PluginProcess;
import dev.slipway.executor.provider.ProviderException;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** An executor's plugin processes. Each is ended when no step has used it for a while. */
final class Pool implements AutoCloseable {
    private static final class Use {
        int steps;
        long entries;
    }

    final Patience patience;
    final Catalogs catalogs = new Catalogs();
    private final Executor whenIdle;
    private final Map<SharedPlugin.Key, SharedPlugin> offered = new HashMap<>();
    private final Map<SharedPlugin, Use> running = new HashMap<>();

    Pool(Patience patience) {
        this.patience = patience;
        this.whenIdle =
                CompletableFuture.delayedExecutor(patience.idle().toMillis(), MILLISECONDS, Thread::startVirtualThread);
    }

    /** Each is followed by one {@link #leave}. */
    synchronized SharedPlugin enter(SharedPlugin.Key key) {
        SharedPlugin shared = offered.get(key);
        if (shared == null || !shared.process.isAlive()) {
            shared = start(key);
            offered.put(key, shared);
        }
        Use use = running.computeIfAbsent(shared, any -> new Use());
        use.steps++;
        use.entries++;
        return shared;
    }

    /** No further step gets this process, which ends with the last one that has it. */
    synchronized void retire(SharedPlugin shared) {
        offered.remove(shared.key, shared);
    }

    synchronized void leave(SharedPlugin shared) {
        Use use = requireNonNull(running.get(shared));
        if (--use.steps == 0) {
            long entries = use.entries;
            Executor when = shared.equals(offered.get(shared.key)) ? whenIdle : Thread::startVirtualThread;
            when.execute(() -> endIfIdle(shared, use, entries));
        }
    }

    @Override
    public synchronized void close() {
        offered.clear();
        running.keySet().forEach(shared -> shared.process.kill("was ended with its executor."));
    }

    private SharedPlugin start(SharedPlugin.Key key) {
        try {
            SharedPlugin shared = new SharedPlugin(key, PluginProcess.start(key.launch(), patience));
            Thread.startVirtualThread(() -> shared.prepare(catalogs));
            return shared;
        } catch (IOException e) {
            throw new ProviderException(
                    PluginProcess.CRASHED,
                    "The plugin " + key.launch().title() + " could not be started: " + Reasons.of(e) + ".");
        }
    }

    private void endIfIdle(SharedPlugin shared, Use use, long entries) {
        synchronized (this) {
            if (use.entries != entries) {
                return;
            }
            offered.remove(shared.key, shared);
            running.remove(shared);
        }
        shared.process.end();
    }
}

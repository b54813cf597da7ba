package dev.slipway.executor.plugin;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.slipway.executor.control.Reasons;
import dev.slipway.executor.plugin.process.Patience;
import dev.slipway.executor.plugin.process.PluginProcess;
import dev.slipway.executor.provider.ProviderException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.SequencedSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** An executor's plugin processes. Each is ended when no step has used it for a while. */
final class Pool implements AutoCloseable {
    /** A large provider takes hundreds of megabytes, and each run has processes of its own. */
    static final int MOST_IDLE = 8;

    private static final class Use {
        int steps;
        long entries;
    }

    final Patience patience;
    final Catalogs catalogs = new Catalogs();
    private final Executor whenIdle;
    private final Map<SharedPlugin.Key, SharedPlugin> offered = new HashMap<>();
    private final Map<SharedPlugin, Use> running = new HashMap<>();
    private final SequencedSet<SharedPlugin> idle = new LinkedHashSet<>();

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
        idle.remove(shared);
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
        if (--use.steps > 0) {
            return;
        }
        if (!shared.equals(offered.get(shared.key))) {
            end(shared);
            return;
        }
        long entries = use.entries;
        whenIdle.execute(() -> endIfIdle(shared, use, entries));
        idle.add(shared);
        if (idle.size() > MOST_IDLE) {
            end(idle.getFirst());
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

    private synchronized void endIfIdle(SharedPlugin shared, Use use, long entries) {
        if (use.entries == entries && idle.contains(shared)) {
            end(shared);
        }
    }

    private void end(SharedPlugin shared) {
        offered.remove(shared.key, shared);
        running.remove(shared);
        idle.remove(shared);
        Thread.startVirtualThread(shared.process::end);
    }
}

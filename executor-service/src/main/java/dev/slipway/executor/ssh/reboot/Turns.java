package dev.slipway.executor.ssh.reboot;

import dev.slipway.executor.control.StoppedException;
import dev.slipway.executor.control.Watch;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/**
 * Keeps a reboot and an executor's other steps on the same host apart. A reboot waits until the host is idle, and steps
 * wait for a reboot that is under way. A waiting reboot holds nobody up, as a running step may need a later one.
 */
public final class Turns {
    private final Map<String, Use> uses = new HashMap<>();
    private long reboots;

    /** The right to work on a host. */
    public interface Turn extends AutoCloseable {
        @Override
        void close();
    }

    private static final class Use {
        private final CompletableFuture<Void> over = new CompletableFuture<>();
        private final boolean reboot;
        private int holders;

        Use(boolean reboot) {
            this.reboot = reboot;
        }
    }

    /** {@code waiting}: is called once, if the turn cannot be had at once. */
    public Turn take(String endpoint, boolean reboot, Watch watch, Runnable waiting)
            throws StoppedException, InterruptedException {
        for (boolean first = true; ; first = false) {
            Use use;
            synchronized (this) {
                use = uses.computeIfAbsent(endpoint, unused -> new Use(reboot));
                if (use.holders == 0 || (!reboot && !use.reboot)) {
                    use.holders++;
                    return () -> leave(endpoint, use);
                }
            }
            if (first) {
                waiting.run();
            }
            watch.await(use.over, Instant.MAX);
        }
    }

    /** How many reboots have ended. A shell from before one may be dead without having said so. */
    public synchronized long reboots() {
        return reboots;
    }

    private synchronized void leave(String endpoint, Use use) {
        if (--use.holders == 0) {
            reboots += use.reboot ? 1 : 0;
            uses.remove(endpoint);
            use.over.complete(null);
        }
    }
}

package dev.slipway.executor.claims;

import dev.slipway.contracts.Release;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.work.Presence;
import dev.slipway.executor.ExecutorSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import org.jboss.logging.Logger;

/** Tells the state service that this executor is there, so that it is listed while it is idle too. */
final class Heartbeat {
    private static final Logger LOG = Logger.getLogger(Heartbeat.class);
    private static final Duration RETRY = Duration.ofSeconds(1);
    /** A state service that does not answer must not hold up the shutdown. */
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    private final String name;
    private final ExecutorSettings settings;
    private final ExecutorCalls calls;
    private final IntSupplier busy;
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final Thread thread = Thread.ofVirtual().name("heartbeat").unstarted(this::loop);

    Heartbeat(String name, ExecutorSettings settings, ExecutorCalls calls, IntSupplier busy) {
        this.name = name;
        this.settings = settings;
        this.calls = calls;
        this.busy = busy;
    }

    void start() {
        thread.start();
    }

    void stop() {
        stopping.countDown();
        try {
            if (thread.isAlive() && !thread.join(FAREWELL)) {
                thread.interrupt();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void loop() {
        String host = hostName();
        try {
            Duration pause;
            do {
                pause = announce(host, false) ? Presence.INTERVAL : RETRY;
            } while (!stopping.await(pause.toMillis(), TimeUnit.MILLISECONDS));
            announce(host, true);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean announce(String host, boolean leaving) {
        try {
            calls.announce(new Presence(
                    name, settings.pool(), host, Release.version(), settings.capacity(), busy.getAsInt(), leaving));
            return true;
        } catch (RefusedException e) {
            LOG.debugf("Cannot announce this executor: %s", e.getMessage());
            return false;
        }
    }

    /** The JDK would also look the name up in DNS, so it is asked only where the kernel cannot be. */
    private static String hostName() {
        try {
            return Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        } catch (IOException notLinux) {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                return "unknown";
            }
        }
    }
}

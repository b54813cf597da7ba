package dev.slipway.planner.catalog;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.contracts.consul.ConsulException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Keeps up with one query, on a thread of its own. */
final class Watch {
    private static final Logger LOG = Logger.getLogger(Watch.class);
    /** Keeps an index that moves all the time from making a busy loop. */
    private static final Duration LEAST_GAP = Duration.ofMillis(50);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(4);
    private static final Duration LEAST_POLL = Duration.ofSeconds(1);
    private static final Duration LONGEST_POLL = Duration.ofSeconds(30);

    final Set<Catalogs.Listener> listeners = ConcurrentHashMap.newKeySet();

    private final Agent agent;
    private final Query query;
    private final boolean blocking;
    private final Semaphore rung = new Semaphore(0);
    private final Thread thread;
    private volatile @Nullable JsonNode body;
    private volatile @Nullable ConsulException problem;

    /** One that is not {@code blocking} reads again when it is rung, and now and then. */
    Watch(Agent agent, Query query, boolean blocking) {
        this.agent = agent;
        this.query = query;
        this.blocking = blocking;
        this.thread = Thread.ofVirtual().name("consul-watch").unstarted(this::follow);
    }

    void start() {
        thread.start();
    }

    void stop() {
        thread.interrupt();
    }

    void ring() {
        rung.release();
    }

    /** Empty until the first answer. Throws while Consul gives none. */
    Optional<JsonNode> body() {
        ConsulException current = problem;
        if (current != null) {
            throw current;
        }
        return Optional.ofNullable(body);
    }

    private void follow() {
        long index = 0;
        Duration pause = FIRST_PAUSE;
        try {
            while (true) {
                try {
                    index = take(agent.read(query, index), index);
                    pause = FIRST_PAUSE;
                    rest();
                } catch (ConsulException e) {
                    if (Thread.interrupted()) {
                        return;
                    }
                    fail(e);
                    // After a restart the same index may stand for other content.
                    index = 0;
                    Thread.sleep(pause);
                    pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
                }
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Gives the index to wait on next. One that has gone back means a Consul that was restored, so reading starts afresh. */
    private long take(Agent.Reading reading, long index) {
        boolean reconnected = problem != null;
        boolean changed = reading.index() != index || !reading.body().equals(body);
        body = reading.body();
        problem = null;
        if (changed || reconnected) {
            listeners.forEach(listener -> listener.changed(reconnected));
        }
        return !blocking || reading.index() < index ? 0 : Math.max(reading.index(), 1);
    }

    private void rest() throws InterruptedException {
        Thread.sleep(blocking ? LEAST_GAP : LEAST_POLL);
        if (!blocking && rung.tryAcquire(LONGEST_POLL.toMillis(), TimeUnit.MILLISECONDS)) {
            rung.drainPermits();
        }
    }

    private void fail(ConsulException failure) {
        ConsulException before = problem;
        problem = failure;
        if (before == null || before.passing() != failure.passing()) {
            LOG.warnf("Cannot watch %s: %s", query.path(), failure.getMessage());
            listeners.forEach(listener -> listener.changed(false));
        }
    }
}

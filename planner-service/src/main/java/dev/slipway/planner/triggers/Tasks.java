package dev.slipway.planner.triggers;

import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.contracts.state.PlannerCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.planner.catalog.Catalogs;
import dev.slipway.planner.topics.Partitions;
import io.quarkus.scheduler.Scheduled;
import jakarta.annotation.PreDestroy;
import jakarta.inject.Singleton;
import java.net.URI;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.logging.Logger;

/** Follows the tasks whose stacks are in this planner's partitions, each on a virtual thread. */
@Singleton
public final class Tasks {
    private static final Logger LOG = Logger.getLogger(Tasks.class);
    private static final Duration AFTER_CONFLICT = Duration.ofMillis(100);
    private static final Duration AFTER_TROUBLE = Duration.ofSeconds(2);

    private final PlannerCalls state;
    private final Partitions partitions;
    private final boolean watching;
    private final Catalogs catalogs = new Catalogs();
    private final ConcurrentMap<String, Seat> seats = new ConcurrentHashMap<>();

    Tasks(
            @ConfigProperty(name = "slipway.state-url") URI stateUrl,
            @ConfigProperty(name = "slipway.service-token") String token,
            @ConfigProperty(name = "slipway.planner.watch-tasks", defaultValue = "true") boolean watching,
            Partitions partitions) {
        this.state = new PlannerCalls(new StateClient(stateUrl, token));
        this.partitions = partitions;
        this.watching = watching;
    }

    /** The stack has no run to decide on, so its task may have something to do. */
    public void idle(String stack) {
        if (Task.ownsStack(stack)) {
            seats.computeIfAbsent(stack, Seat::new).tell();
        }
    }

    /** Heals lost messages, takes over the tasks of a planner that has gone, and lets go of those that have moved. */
    @Scheduled(
            every = "2s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        Set<String> gone = new HashSet<>(seats.keySet());
        try {
            for (TaskTurn.Mark mark : state.tasks()) {
                if (partitions.owns(mark.stack())) {
                    gone.remove(mark.stack());
                    Seat seat = seats.computeIfAbsent(mark.stack(), Seat::new);
                    if (!seat.follower.knows(mark)) {
                        seat.tell();
                    }
                }
            }
        } catch (RefusedException e) {
            LOG.debugf("Cannot look for tasks: %s", e.getMessage());
            return;
        }
        gone.forEach(this::leave);
    }

    @PreDestroy
    void close() {
        seats.keySet().forEach(this::leave);
    }

    private void leave(String stack) {
        Optional.ofNullable(seats.remove(stack)).ifPresent(seat -> seat.thread.interrupt());
    }

    private final class Seat {
        private final Semaphore signal = new Semaphore(0);
        private final AtomicBoolean news = new AtomicBoolean();
        private final TaskFollower follower;
        private final Thread thread;

        Seat(String stack) {
            this.follower = new TaskFollower(stack, state, catalogs, watching, signal::release);
            this.thread = Thread.ofVirtual().name(stack).start(() -> follow(stack));
        }

        void tell() {
            news.set(true);
            signal.release();
        }

        private void follow(String stack) {
            try (follower) {
                while (true) {
                    if (signal.tryAcquire(step(stack).toNanos(), TimeUnit.NANOSECONDS)) {
                        signal.drainPermits();
                    }
                }
            } catch (InterruptedException left) {
                Thread.currentThread().interrupt();
            }
        }

        private Duration step(String stack) {
            try {
                return follower.step(news.getAndSet(false));
            } catch (RefusedException e) {
                // A conflict means that the task has changed, or that another planner was first.
                LOG.debugf("Task %s must wait: %s", stack, e.getMessage());
                return e.status() == 409 ? AFTER_CONFLICT : AFTER_TROUBLE;
            } catch (RuntimeException e) {
                LOG.errorf(e, "Cannot follow %s", stack);
                return AFTER_TROUBLE;
            }
        }
    }
}

package dev.slipway.planner.runs;

import dev.slipway.contracts.bundle.Blobs;
import dev.slipway.contracts.bundle.CachedBlobs;
import dev.slipway.contracts.messages.Message;
import dev.slipway.contracts.messages.StackChanged;
import dev.slipway.contracts.state.PlannerCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.operations.Draining;
import dev.slipway.planner.topics.Partitions;
import dev.slipway.planner.topics.StepPublisher;
import dev.slipway.planner.triggers.Tasks;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.common.annotation.NonBlocking;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Priority;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.reactive.messaging.Incoming;
import org.jboss.logging.Logger;

/** Gives each stack its turns: one at a time, and one for all the news that came during the last. */
@Singleton
public final class Stacks {
    private static final Logger LOG = Logger.getLogger(Stacks.class);
    private static final int THREADS = 16;
    private static final int SWEEPS_BEFORE_WARNING = 3;
    /** With more open stacks than this, each is swept less often, or sweeping would crowd out their work. */
    private static final int SWEPT_AT_ONCE = 16;

    private static final long STACK_BYTES = 16L << 20;

    private final PlannerCalls state;
    private final Blobs blobs;
    private final StepPublisher publisher;
    private final Partitions partitions;
    private final Tasks tasks;
    private final Set<String> preferredPlugins;
    private final ConcurrentMap<String, Seat> seats = new ConcurrentHashMap<>();
    private final AtomicInteger sweeps = new AtomicInteger();
    private final AtomicInteger failedSweeps = new AtomicInteger();
    // Evaluation can compute for a long time, which on virtual threads would starve all the others.
    private final ExecutorService threads = Executors.newFixedThreadPool(
            THREADS,
            Thread.ofPlatform()
                    .name("planner-", 0)
                    .daemon()
                    .stackSize(STACK_BYTES)
                    .factory());

    Stacks(
            @ConfigProperty(name = "slipway.state-url") URI stateUrl,
            @ConfigProperty(name = "slipway.service-token") String token,
            @ConfigProperty(name = "slipway.prefer-plugins") Optional<Set<String>> preferredPlugins,
            StepPublisher publisher,
            Partitions partitions,
            Tasks tasks) {
        StateClient client = new StateClient(stateUrl, token);
        this.state = new PlannerCalls(client);
        this.blobs = new CachedBlobs(client);
        this.publisher = publisher;
        this.partitions = partitions;
        this.tasks = tasks;
        this.preferredPlugins =
                preferredPlugins.orElse(Set.of()).stream().map(String::strip).collect(Collectors.toSet());
    }

    @Incoming("changes-in")
    @NonBlocking
    void changed(List<String> records) {
        Message.parseAll(records, StackChanged.class).forEach(change -> wake(change.stack(), false));
    }

    /** The one rule that heals every lost message, and takes over the runs of a planner that has gone. */
    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    void sweep() {
        try {
            Set<String> open =
                    state.openStacks().stream().filter(partitions::owns).collect(Collectors.toSet());
            failedSweeps.set(0);
            int share = sweeps.incrementAndGet();
            int shares = Math.ceilDiv(open.size(), SWEPT_AT_ONCE);
            open.stream()
                    .filter(stack -> Math.floorMod(stack.hashCode() + share, shares) == 0)
                    .forEach(stack -> wake(stack, true));
            for (String stack : seats.keySet()) {
                seats.computeIfPresent(stack, (name, seat) -> open.contains(name) || seat.isBusy() ? seat : null);
            }
        } catch (RefusedException e) {
            // One or two are routine while the services start side by side.
            if (failedSweeps.incrementAndGet() == SWEEPS_BEFORE_WARNING) {
                LOG.warnf("Cannot look for open runs: %s", e.getMessage());
            }
        }
    }

    /** A load that is cut short counts against its run, so the turns that have begun are finished. */
    void drain(@Observes @Priority(Draining.PLANNER) Draining draining) {
        threads.shutdown();
        draining.await(threads::isTerminated);
    }

    @PreDestroy
    void close() {
        threads.shutdownNow();
    }

    private void wake(String stack, boolean sweep) {
        seats.compute(stack, (name, known) -> {
            Seat seat = known == null ? new Seat(name) : known;
            seat.wake(sweep);
            return seat;
        });
    }

    private final class Seat {
        private final String stack;
        private final StackFollower follower;
        private boolean busy;
        private boolean news;
        private boolean sweepDue;

        Seat(String stack) {
            this.stack = stack;
            this.follower = new StackFollower(stack, state, blobs, publisher::publish, preferredPlugins);
        }

        synchronized boolean isBusy() {
            return busy;
        }

        synchronized void wake(boolean sweep) {
            news = true;
            sweepDue |= sweep;
            if (!busy) {
                next();
            }
        }

        private synchronized void next() {
            busy = news && !threads.isShutdown();
            if (busy) {
                boolean sweep = sweepDue;
                news = false;
                sweepDue = false;
                threads.execute(() -> takeTurn(sweep));
            }
        }

        private void takeTurn(boolean sweep) {
            try {
                if (!follower.takeTurn(sweep)) {
                    tasks.idle(stack);
                }
            } catch (RefusedException e) {
                // A conflict means that the run has moved on, as when it is cancelled.
                LOG.logf(
                        e.status() == 409 ? Logger.Level.DEBUG : Logger.Level.WARN,
                        "Stack %s must wait: %s",
                        stack,
                        e.getMessage());
            } catch (RuntimeException e) {
                LOG.errorf(e, "Cannot follow stack %s", stack);
            } finally {
                next();
            }
        }
    }
}

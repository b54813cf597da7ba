package dev.slipway.executor.claims;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.PlanResources;
import dev.slipway.contracts.work.ReadData;
import dev.slipway.contracts.work.RemoteWork;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.contracts.work.Report;
import dev.slipway.contracts.work.Work;
import dev.slipway.executor.step.BatchLink;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** A claimed batch, as its own thread and the lease keeper share it. */
final class HeldBatch implements BatchLink {
    private static final Logger LOG = Logger.getLogger(HeldBatch.class);

    private record Sighting(HostIdentity host, CountDownLatch stored) {}

    private record Checkpoint(long reports, CompletableFuture<Void> stored) {}

    private final Claim claim;
    private final Outbox outbox;
    private final Consumer<Outbox> storeNow;
    private final Runnable hurry;
    private final Runnable vacate;
    private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
    private final CountDownLatch done = new CountDownLatch(1);
    private final AtomicBoolean working = new AtomicBoolean(true);
    private final AtomicReference<@Nullable Sighting> sighting = new AtomicReference<>();
    private final AtomicReference<@Nullable Checkpoint> checkpoint = new AtomicReference<>();
    private volatile @Nullable Thread thread;
    private volatile boolean over;
    private @Nullable StepWatch watch;

    /** Whether another executor could carry the current step on. */
    private boolean movable;

    HeldBatch(Claim claim, Outbox outbox, Consumer<Outbox> storeNow, Runnable hurry, Runnable vacate) {
        this.claim = claim;
        this.outbox = outbox;
        this.storeNow = storeNow;
        this.hurry = hurry;
        this.vacate = vacate;
        if (claim.cancelled()) {
            cancellation.complete(null);
        }
    }

    void start(Runnable work) {
        thread = Thread.ofVirtual().name("batch-" + claim.batch()).start(() -> {
            try (StepWatch steps = new StepWatch(claim)) {
                watch = steps;
                work.run();
            } catch (RuntimeException | Error e) {
                LOG.errorf(e, "Batch %s broke off, and is left to another claim", claim.batch());
            } finally {
                over = true;
                outbox.close();
                stopWorking();
            }
        });
    }

    @Override
    public Claim claim() {
        return claim;
    }

    @Override
    public CompletableFuture<Void> cancellation() {
        return cancellation;
    }

    @Override
    public void report(Report report) {
        if (report instanceof Report.Started started) {
            Work work = claim.input().work(started.step());
            add(
                    report,
                    !work.local()
                            && (work instanceof RemoteWork
                                    || work instanceof PlanResources
                                    || work instanceof ReadData));
            requireNonNull(watch).started(started, work);
        } else if (report instanceof Report.Ended ended) {
            add(report, false);
            if (!over) {
                requireNonNull(watch).ended(ended);
            }
        } else {
            outbox.add(report);
        }
    }

    @Override
    public void print(Report.Printed output) throws InterruptedException {
        outbox.addWhenThereIsRoom(output, hurry);
    }

    @Override
    public void remember(HostIdentity host) throws InterruptedException {
        Sighting seen = new Sighting(host, new CountDownLatch(1));
        sighting.set(seen);
        hurry.run();
        seen.stored().await();
    }

    @Override
    public CompletableFuture<Void> whenStored() {
        Checkpoint next = new Checkpoint(outbox.added(), new CompletableFuture<>());
        checkpoint.set(next);
        Thread.startVirtualThread(() -> {
            storeNow.accept(outbox);
            hurry.run();
        });
        return next.stored();
    }

    @Override
    public void finish() throws InterruptedException {
        outbox.sendNow();
        stopWorking();
        done.await();
    }

    /** Whether nothing more is to be renewed. */
    boolean over() {
        return over || done.getCount() == 0;
    }

    /** Whether a launch is waiting for the next answer. */
    boolean awaitsLaunch() {
        return sighting.get() != null || checkpoint.get() != null;
    }

    /** Whether the batch's thread can go on only once it hears what has been stored. */
    boolean awaitsStoring() {
        return !working.get() || outbox.crowded();
    }

    Renewal renewal() {
        Sighting seen = sighting.get();
        return new Renewal(claim.batch(), claim.fence(), seen == null ? List.of() : List.of(seen.host()));
    }

    void answered(Renewal renewal, Lease lease) {
        switch (lease.standing()) {
            case LOST -> letGo();
            case DONE -> {
                if (working.get() && !outbox.allStored(lease.stored())) {
                    // The state service ended the batch without us.
                    letGo();
                }
                done.countDown();
            }
            case CANCELLING -> {
                cancellation.complete(null);
                held(renewal, lease);
            }
            case HELD -> held(renewal, lease);
        }
    }

    /** Stops work at once and leaves the host as it is. */
    void letGo() {
        over = true;
        // Closed first, so that whatever the interrupt makes of the step is never reported.
        outbox.close();
        requireNonNull(thread).interrupt();
    }

    /** Lets go if another executor can carry on from here, and then gives the reports that go with the batch. */
    synchronized Optional<SealedReports> handOver() {
        if (over || !movable) {
            return Optional.empty();
        }
        over = true;
        SealedReports rest = outbox.closeWithRest();
        letGo();
        return Optional.of(rest);
    }

    /** Whether it has been let go, or its thread has done all, with the cleaning up on the host. */
    boolean gone() {
        return over;
    }

    private synchronized void add(Report report, boolean nowMovable) {
        outbox.add(report);
        movable = nowMovable;
    }

    private void held(Renewal renewal, Lease lease) {
        outbox.stored(lease.stored());
        Checkpoint awaited = checkpoint.get();
        if (awaited != null && lease.stored() >= awaited.reports()) {
            checkpoint.compareAndSet(awaited, null);
            awaited.stored().complete(null);
        }
        Sighting seen = sighting.get();
        if (seen != null && renewal.hosts().contains(seen.host())) {
            sighting.set(null);
            seen.stored().countDown();
        }
    }

    private void stopWorking() {
        if (working.getAndSet(false)) {
            vacate.run();
        }
    }
}

package dev.slipway.executor.claims;

import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.operations.Draining;
import dev.slipway.operations.LogIds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.jboss.logging.Logger;

/** Empties an executor that is stopping. What another can carry on is given back at once, and the rest has time to end. */
final class Handover {
    private static final Logger LOG = Logger.getLogger(LogIds.ACTIVITY);
    private static final Duration CALL_LIMIT = Duration.ofSeconds(5);

    private final ExecutorCalls calls;
    private final LeaseKeeper leases;
    private final AtomicInteger claiming = new AtomicInteger();
    private volatile boolean begun;

    Handover(ExecutorCalls calls, LeaseKeeper leases) {
        this.calls = calls;
        this.leases = leases;
    }

    /** Claims and starts batches, and keeps a drain from ending in between. What is left is announced again. */
    void unlessBegun(Runnable claim) {
        claiming.incrementAndGet();
        try {
            if (!begun) {
                claim.run();
            }
        } finally {
            claiming.decrementAndGet();
        }
    }

    void drain(Draining draining) {
        begun = true;
        Set<HeldBatch> left = new HashSet<>();
        boolean drained = draining.await(() -> {
            boolean complete = claiming.get() == 0;
            left.addAll(leases.held());
            giveBack(left);
            left.removeIf(HeldBatch::gone);
            return complete && left.isEmpty();
        });
        if (!drained) {
            LOG.warnf("Stopping with %d batches unfinished, whose leases will run out", left.size());
        }
    }

    private void giveBack(Set<HeldBatch> batches) {
        List<SealedReports> last = new ArrayList<>();
        batches.forEach(batch -> batch.handOver().ifPresent(last::add));
        if (!last.isEmpty()) {
            // A state service that hangs must not hold the stop up.
            Thread call = Thread.startVirtualThread(() -> send(last));
            new Draining(Instant.now().plus(CALL_LIMIT)).await(() -> !call.isAlive());
        }
    }

    private void send(List<SealedReports> last) {
        try {
            calls.handOver(last);
            LOG.infof("Handed %d batches over", last.size());
        } catch (RefusedException e) {
            LOG.warnf("Cannot hand %d batches over, so their leases will run out: %s", last.size(), e.getMessage());
        }
    }
}

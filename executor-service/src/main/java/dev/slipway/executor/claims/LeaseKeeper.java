package dev.slipway.executor.claims;

import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.executor.ExecutorSettings;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;

/** Renews every lease in one call, and passes on what the answers say. Work goes on while they cannot be renewed. */
@Singleton
final class LeaseKeeper {
    private static final Logger LOG = Logger.getLogger(LeaseKeeper.class);

    /** Far shorter than a lease, since it is also how long a cancellation takes to arrive. */
    private static final Duration ROUND = Duration.ofSeconds(1);

    private static final Duration QUICK_ROUND = Duration.ofMillis(200);

    private static final Duration SLOWEST_PACE = Duration.ofMillis(100);
    private static final int UNPACED_BATCHES = 10;

    private final ConcurrentMap<String, HeldBatch> held = new ConcurrentHashMap<>();
    private final Semaphore hurried = new Semaphore(0);
    private final ExecutorCalls calls;
    private final Thread thread =
            Thread.ofPlatform().name("lease-keeper").daemon().unstarted(this::loop);
    private final LongAdder takeovers = new LongAdder();
    private boolean failing;

    LeaseKeeper(ExecutorSettings settings) {
        this.calls = new ExecutorCalls(new StateClient(settings.stateUrl(), settings.serviceToken()));
    }

    void start(@Observes StartupEvent event) {
        thread.start();
    }

    void keep(HeldBatch batch) {
        takeovers.add(batch.claim().fence() > 1 ? 1 : 0);
        HeldBatch superseded = held.put(batch.claim().batch(), batch);
        if (superseded != null) {
            superseded.letGo();
        }
    }

    /**
     * The least time between two calls or sendings that hurry. A transaction costs about the same for one batch as for
     * many, so a busy executor lets them gather, and an idle one answers at once.
     */
    Duration pace() {
        return Duration.ofMillis(Math.clamp(held.size() - UNPACED_BATCHES, 0, SLOWEST_PACE.toMillis()));
    }

    List<HeldBatch> held() {
        return List.copyOf(held.values());
    }

    long takeovers() {
        return takeovers.sum();
    }

    /** Some batch is waiting for an answer. */
    void hurry() {
        hurried.release();
    }

    void letGoOfAll() {
        thread.interrupt();
        held.values().forEach(HeldBatch::letGo);
    }

    private void loop() {
        long round = System.nanoTime();
        long quickRound = round;
        try {
            while (true) {
                var unused = hurried.tryAcquire(QUICK_ROUND.toMillis(), TimeUnit.MILLISECONDS);
                hurried.drainPermits();
                long now = System.nanoTime();
                boolean all = now - round >= ROUND.toNanos();
                boolean quick = now - quickRound >= QUICK_ROUND.toNanos();
                round = all ? now : round;
                quickRound = quick ? now : quickRound;
                held.values().removeIf(HeldBatch::over);
                renew(held.values().stream()
                        .filter(batch -> all || batch.awaitsLaunch() || (quick && batch.awaitsStoring()))
                        .toList());
                Thread.sleep(pace().minusNanos(System.nanoTime() - now));
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void renew(List<HeldBatch> batches) {
        if (batches.isEmpty()) {
            return;
        }
        List<Renewal> renewals = batches.stream().map(HeldBatch::renewal).toList();
        try {
            Map<String, Lease> leases =
                    calls.renew(renewals).stream().collect(Collectors.toMap(Lease::batch, lease -> lease));
            for (int i = 0; i < batches.size(); i++) {
                Lease lease = leases.get(renewals.get(i).batch());
                if (lease != null) {
                    batches.get(i).answered(renewals.get(i), lease);
                }
            }
            failing = false;
        } catch (RuntimeException e) {
            if (!failing) {
                LOG.warnf("Cannot renew %d leases, and will keep trying: %s", batches.size(), e.getMessage());
            }
            failing = true;
        }
    }
}

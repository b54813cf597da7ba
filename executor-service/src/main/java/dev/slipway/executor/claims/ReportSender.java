package dev.slipway.executor.claims;

import dev.slipway.contracts.Json;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.state.ExecutorCalls;
import dev.slipway.contracts.state.StateClient;
import dev.slipway.contracts.work.Claim;
import dev.slipway.executor.ExecutorSettings;
import io.smallrye.reactive.messaging.MutinyEmitter;
import io.smallrye.reactive.messaging.kafka.Record;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.reactive.messaging.Channel;
import org.eclipse.microprofile.reactive.messaging.OnOverflow;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Sends the outboxes' reports to the results topic, from one thread so that each batch's stay in order. */
@Singleton
final class ReportSender {
    private static final Logger LOG = Logger.getLogger(ReportSender.class);

    /** Lets a quick step's start, output and end share a record. The end of a batch waits only for the pace. */
    private static final Duration LINGER = Duration.ofMillis(50);

    private static final int UNSTORED_CHARACTERS = 16 << 20;

    /** Under a broker's default limit of 1 MiB. */
    private static final int LARGEST_RECORD = 900_000;

    private final MutinyEmitter<Record<String, String>> results;
    private final ExecutorCalls calls;
    private final Semaphore budget = new Semaphore(UNSTORED_CHARACTERS, true);
    private final LeaseKeeper leases;
    private final Set<Outbox> waiting = new LinkedHashSet<>();
    private long lastRound = System.nanoTime();
    private @Nullable Future<?> round;
    private boolean roundDue;
    private boolean urgentRoundDue;
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("report-sender").daemon().factory());

    ReportSender(
            @Channel("results-out") @OnOverflow(value = OnOverflow.Strategy.BUFFER, bufferSize = 4096)
                    MutinyEmitter<Record<String, String>> results,
            ExecutorSettings settings,
            LeaseKeeper leases) {
        this.leases = leases;
        this.results = results;
        this.calls = new ExecutorCalls(new StateClient(settings.stateUrl(), settings.serviceToken()));
    }

    Outbox outbox(Claim claim) {
        return new Outbox(claim, budget, this::ready, Clock.systemUTC());
    }

    /** Goes round Kafka for a step that waits on the storing. The reports are sent the usual way too. */
    void storeNow(Outbox outbox) {
        try {
            calls.store(outbox.seal(outbox.unstored()));
        } catch (RuntimeException e) {
            failed(e);
        }
    }

    /** All outboxes are sent in one round, so that the state service stores them in one transaction. */
    private synchronized void ready(Outbox outbox, boolean urgent) {
        waiting.add(outbox);
        if (urgentRoundDue || (roundDue && !urgent)) {
            return;
        }
        roundDue = true;
        urgentRoundDue = urgent;
        Duration delay = urgent
                ? leases.pace().minusNanos(System.nanoTime() - lastRound)
                : LINGER.plus(leases.pace().multipliedBy(2));
        if (round != null) {
            round.cancel(false);
        }
        round = thread.schedule(() -> takeWaiting().forEach(this::send), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    private synchronized List<Outbox> takeWaiting() {
        List<Outbox> all = List.copyOf(waiting);
        waiting.clear();
        roundDue = false;
        urgentRoundDue = false;
        lastRound = System.nanoTime();
        return all;
    }

    private void send(Outbox outbox) {
        try {
            for (Outbox.Slice slice : outbox.takeUnsent()) {
                SealedReports message = outbox.seal(slice);
                if (message.sealed().length() > LARGEST_RECORD) {
                    // With all that precedes it, which may still be on its way through Kafka.
                    calls.store(outbox.seal(outbox.unstored()));
                    return;
                }
                results.send(Record.of(message.batch(), Json.text(message)))
                        .subscribe()
                        .with(sent -> {}, ReportSender::failed);
            }
        } catch (RuntimeException e) {
            failed(e);
        }
    }

    private static void failed(Throwable cause) {
        LOG.warnf("Cannot send reports, which will be sent again: %s", cause.getMessage());
    }
}

package dev.slipway.executor.claims;

import dev.slipway.contracts.crypto.Sealer;
import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.Report;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * One claim's reports, kept until the state service says that it has them. If storing stalls they are sent again, which
 * is why losing the results topic costs only time.
 */
final class Outbox {
    /** Consecutive reports, and the number of the first. */
    record Slice(long first, List<Report> reports) {}

    /** Is told that an outbox has something to send. */
    interface Listener {
        void ready(Outbox outbox, boolean urgent);
    }

    private static final Duration FIRST_PATIENCE = Duration.ofSeconds(3);
    private static final Duration LONGEST_PATIENCE = Duration.ofSeconds(12);
    private static final int SLICE_CHARACTERS = 256 * 1024;

    private final Claim claim;
    private final Semaphore budget;
    private final Listener listener;
    private final Clock clock;
    private final List<Report> unstored = new ArrayList<>();
    private long stored;
    private long sent;
    private Instant lastProgress;
    private Duration patience = FIRST_PATIENCE;
    private boolean closed;

    /** {@code budget} has a permit for each character of output that all outboxes together may hold. */
    Outbox(Claim claim, Semaphore budget, Listener listener, Clock clock) {
        this.claim = claim;
        this.budget = budget;
        this.listener = listener;
        this.clock = clock;
        this.lastProgress = clock.instant();
    }

    synchronized void add(Report report) {
        if (closed) {
            budget.release(weight(report));
            return;
        }
        if (unstored.isEmpty()) {
            lastProgress = clock.instant();
        }
        unstored.add(report);
        listener.ready(this, false);
    }

    void addWhenThereIsRoom(Report.Printed output, Runnable beforeWaiting) throws InterruptedException {
        if (!budget.tryAcquire(weight(output), 0, TimeUnit.SECONDS)) {
            beforeWaiting.run();
            budget.acquire(weight(output));
        }
        add(output);
    }

    /** Whether some step is waiting for room, and this outbox holds some of it. */
    synchronized boolean crowded() {
        return budget.hasQueuedThreads() && !unstored.isEmpty();
    }

    void sendNow() {
        listener.ready(this, true);
    }

    /** Takes what has not been sent yet. */
    synchronized List<Slice> takeUnsent() {
        List<Slice> slices = new ArrayList<>();
        int from = (int) (sent - stored);
        int weight = 0;
        for (int next = from + 1; next <= unstored.size(); next++) {
            weight += weight(unstored.get(next - 1));
            if (weight >= SLICE_CHARACTERS || next == unstored.size()) {
                slices.add(new Slice(stored + from + 1, List.copyOf(unstored.subList(from, next))));
                from = next;
                weight = 0;
            }
        }
        sent = stored + unstored.size();
        return slices;
    }

    /** All that is not known to be stored, sent or not. */
    synchronized Slice unstored() {
        return new Slice(stored + 1, List.copyOf(unstored));
    }

    /** How many reports it has been given. */
    synchronized long added() {
        return stored + unstored.size();
    }

    synchronized boolean allStored(long count) {
        return count == stored + unstored.size();
    }

    /** The state service has the first {@code count} reports. */
    synchronized void stored(long count) {
        Instant now = clock.instant();
        if (count > stored && !closed) {
            forget((int) (count - stored));
            patience = FIRST_PATIENCE;
            lastProgress = now;
        } else if (!unstored.isEmpty() && now.isAfter(lastProgress.plus(patience))) {
            sent = stored;
            patience = Collections.min(List.of(patience.multipliedBy(2), LONGEST_PATIENCE));
            lastProgress = now;
            sendNow();
        }
    }

    synchronized void close() {
        closed = true;
        forget(unstored.size());
    }

    /** Closes it, and gives all that is not known to be stored. */
    synchronized SealedReports closeWithRest() {
        Slice rest = unstored();
        close();
        return seal(rest);
    }

    SealedReports seal(Slice slice) {
        Sealer sealer = new Sealer(Base64.getDecoder().decode(claim.key()));
        return SealedReports.seal(claim.batch(), claim.fence(), slice.first(), slice.reports(), sealer);
    }

    private void forget(int count) {
        List<Report> reports = unstored.subList(0, count);
        budget.release(reports.stream().mapToInt(Outbox::weight).sum());
        reports.clear();
        stored += count;
        sent = Math.max(sent, stored);
    }

    private static int weight(Report report) {
        return report instanceof Report.Printed printed
                ? Math.min(printed.text().length(), SLICE_CHARACTERS)
                : 0;
    }
}

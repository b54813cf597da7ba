package dev.slipway.state.ledger;

import dev.slipway.contracts.work.HostIdentity;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The rule by which a lease is renewed. It needs no steps, which keeps the most frequent call cheap. */
public final class Leases {
    private Leases() {}

    /**
     * A lease that has run out is still renewed if nobody else has claimed the batch.
     *
     * @param resource the batch's instance, if the renewal names hosts whose keys are to be pinned on it
     */
    public static Lease renew(
            RunLedger ledger, BatchRow batch, @Nullable ResourceRow resource, Renewal renewal, Duration lease) {
        if (renewal.fence() != batch.fence) {
            return new Lease(batch.id, Lease.Standing.LOST, 0);
        }
        if (!batch.open()) {
            return new Lease(batch.id, Lease.Standing.DONE, batch.storedReports);
        }
        // Executors ask far more often than a lease needs, to hear of cancellations. Most answers need no write.
        if (batch.leaseUntil.isBefore(ledger.now.plus(lease.multipliedBy(3).dividedBy(4)))) {
            batch.lease(ledger.now.plus(lease));
        }
        for (HostIdentity host : renewal.hosts()) {
            batch.remember(host);
            if (resource != null) {
                resource.pin(host);
            }
        }
        Lease.Standing standing = ledger.run.stoppingSince == null ? Lease.Standing.HELD : Lease.Standing.CANCELLING;
        return new Lease(batch.id, standing, batch.storedReports);
    }
}

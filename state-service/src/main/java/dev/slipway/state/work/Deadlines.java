package dev.slipway.state.work;

import dev.slipway.state.StateSettings;
import dev.slipway.state.database.Database;
import dev.slipway.state.ledger.Transactions;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jboss.logging.Logger;

/** Gives up on the batches that no executor has. One that has a batch keeps its steps' deadlines itself. */
@Singleton
public final class Deadlines {
    private static final Logger LOG = Logger.getLogger(Deadlines.class);
    private static final int AT_ONCE = 1000;

    private final Database database;
    private final Transactions transactions;
    private final StateSettings settings;
    private volatile Instant lastOutage = Instant.EPOCH;

    Deadlines(Database database, Transactions transactions, StateSettings settings) {
        this.database = database;
        this.transactions = transactions;
        this.settings = settings;
    }

    // The delay lets executors renew their leases after this service itself has been down.
    @Scheduled(
            every = "2s",
            delayed = "${slipway.state.lease:10s}",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> enforce() {
        return overdue()
                .chain(ids -> transactions.onEachBatch(
                        ids,
                        (ledger, batch) -> batch.giveUpAfter(
                                ledger.run().deciding() ? settings.queueTimeout() : settings.cancelTimeout())))
                .chain(this::enforceWorkspaces)
                .onFailure()
                .invoke(failure -> {
                    lastOutage = Instant.now();
                    LOG.warnf("Cannot check the deadlines: %s", failure.getMessage());
                })
                .onFailure()
                .recoverWithNull();
    }

    private Uni<Void> enforceWorkspaces() {
        Instant now = Instant.now();
        if (now.isBefore(lastOutage.plus(settings.lease()))) {
            // No executor could be heard while the database was down.
            return Uni.createFrom().voidItem();
        }
        return database.read(session -> session.createSelectionQuery("""
                                select b.id from BatchRow b join RunRow r on r.id = b.run
                                where b.outcomeNumber is null and b.localWork and r.workspaceSeenAt < :silent""", String.class)
                        .setParameter("silent", now.minus(settings.workspaceTimeout()))
                        .setMaxResults(AT_ONCE)
                        .getResultList())
                .chain(ids -> transactions.onEachBatch(
                        ids, (ledger, batch) -> batch.giveUpWithoutWorkspace(settings.workspaceTimeout())));
    }

    private Uni<List<String>> overdue() {
        Instant now = Instant.now();
        return database.read(session -> session.createSelectionQuery("""
                        select b.id from BatchRow b join RunRow r on r.id = b.run
                        where b.outcomeNumber is null
                        and (b.leaseUntil < :queued or (b.leaseUntil < :cancelled and r.stoppingSince < :cancelled))""", String.class)
                .setParameter("queued", now.minus(settings.queueTimeout()))
                .setParameter("cancelled", now.minus(settings.cancelTimeout()))
                .setMaxResults(AT_ONCE)
                .getResultList());
    }
}

package dev.slipway.state.callbacks;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.Callback;
import dev.slipway.contracts.api.CallbackView;
import dev.slipway.contracts.api.RunView;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import io.quarkus.runtime.Startup;
import io.quarkus.scheduler.Scheduled;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.hibernate.LockMode;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Stores each callback in the transaction that accepts its run, and sends those whose runs have ended. So no crash can
 * lose one, and the end of a run costs nothing more. Replicas share the work by leases.
 */
@Startup
@Singleton
public final class Callbacks {
    private record Attempt(int number, Callback callback, RunView run) {}

    private static final Logger LOG = Logger.getLogger(Callbacks.class);
    private static final int AT_ONCE = 100;
    /** The time to store an outcome, on top of the time that the receiver has. */
    private static final Duration LEASE_MARGIN = Duration.ofSeconds(10);

    private final Database database;
    private final Vault vault;
    private final CallbackSettings settings;
    private final Destinations destinations;
    private final Courier courier;
    private final AtomicInteger underWay = new AtomicInteger();

    Callbacks(Database database, Vault vault, CallbackSettings settings) {
        this.database = database;
        this.vault = vault;
        this.settings = settings;
        this.destinations = new Destinations(settings.hosts().orElse(List.of()));
        this.courier = new Courier(destinations, settings.timeout());
    }

    /** Adds the callback of a run that has just been accepted, if it has one. A refusal rolls the run back. */
    public void add(RunLedger ledger, @Nullable Callback callback) {
        if (callback != null) {
            String host = destinations.admit(callback.url()).getHost();
            var unused = new Signature(callback.secret());
            ledger.attach(new CallbackRow(ledger.run().id(), host, callback, ledger.now(), vault));
        }
    }

    @Scheduled(
            every = "1s",
            concurrentExecution = Scheduled.ConcurrentExecution.SKIP,
            skipExecutionIf = Scheduled.ApplicationNotRunning.class)
    Uni<Void> sendDue() {
        int room = AT_ONCE - underWay.get();
        if (destinations.none() || room <= 0) {
            return Uni.createFrom().voidItem();
        }
        return database.transaction(session -> claim(session, room))
                .invoke(attempts -> attempts.forEach(this::start))
                .onFailure()
                .invoke(failure -> LOG.warnf("Cannot look for callbacks: %s", failure.getMessage()))
                .onFailure()
                .recoverWithNull()
                .replaceWithVoid();
    }

    private Uni<List<Attempt>> claim(Mutiny.Session session, int most) {
        Instant now = Instant.now();
        return session.createNativeQuery("""
                        select c.* from callbacks c join runs r on r.id = c.run
                        where c.due_at <= ?1 and r.ended_at is not null
                        order by c.due_at limit ?2 for update of c skip locked""", CallbackRow.class)
                .setParameter(1, now)
                .setParameter(2, most)
                .getResultList()
                .chain(due -> due.isEmpty()
                        ? Uni.createFrom().item(List.<Attempt>of())
                        : runsOf(session, due)
                                .map(runs -> due.stream()
                                        .map(row -> begin(row, requireNonNull(runs.get(row.run)), now))
                                        .toList()));
    }

    private Uni<Map<String, RunView>> runsOf(Mutiny.Session session, List<CallbackRow> rows) {
        return session.createSelectionQuery("from RunRow where id in :keys", RunRow.class)
                .setParameter("keys", rows.stream().map(row -> row.run).toList())
                .getResultList()
                .map(runs -> runs.stream().collect(Collectors.toMap(RunRow::id, run -> run.view(vault))));
    }

    private Attempt begin(CallbackRow row, RunView run, Instant now) {
        Callback callback = row.claim(now.plus(settings.timeout()).plus(LEASE_MARGIN), vault);
        return new Attempt(row.attempts, callback, run);
    }

    /** Each has a thread, so that a slow receiver holds up no other. */
    private void start(Attempt attempt) {
        underWay.incrementAndGet();
        Thread.ofVirtual().name("callback").start(() -> {
            try {
                settle(attempt, courier.send(attempt.callback(), attempt.run()));
            } finally {
                underWay.decrementAndGet();
            }
        });
    }

    private void settle(Attempt attempt, Courier.Outcome outcome) {
        String run = attempt.run().id();
        database.transaction(session -> session.find(CallbackRow.class, run, LockMode.PESSIMISTIC_WRITE)
                        .onItem()
                        .ifNotNull()
                        .invoke(row -> row.settle(attempt.number(), outcome, settings.attempts(), Instant.now())))
                .subscribe()
                .with(
                        row -> {
                            if (row != null && row.status == CallbackView.Status.FAILED) {
                                LOG.warnf("Gave up the callback of run %s to %s. %s", run, row.host, row.error);
                            }
                        },
                        failure ->
                                LOG.warnf("The callback of run %s will be sent again: %s", run, failure.getMessage()));
    }
}

package dev.slipway.state.ledger;

import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.monitoring.Activity;
import dev.slipway.state.topics.Announcer;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.hibernate.FlushMode;
import org.hibernate.LockMode;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jboss.logging.Logger;

/** The one way to change a stack or a run: lock the stack, apply the rules, commit, and only then tell anybody. */
@Singleton
public final class Transactions {
    /** Work on a run's ledger. */
    public interface RunWork<T> extends BiFunction<Transaction, RunLedger, Uni<T>> {}

    /** Work on those of some batches that belong to one run. */
    public interface BatchWork<T> {
        Uni<List<T>> apply(Transaction transaction, RunLedger ledger, List<String> batches);
    }

    private record Committed<T>(Transaction transaction, T result) {}

    private static final Logger LOG = Logger.getLogger(Transactions.class);
    private static final int RUNS_AT_ONCE = 4;

    private final Database database;
    private final BatchRuns batchRuns;
    private final Vault vault;
    private final Announcer announcer;
    private final Watchers watchers;
    private final Activity activity;

    Transactions(Database database, Vault vault, Announcer announcer, Watchers watchers, Activity activity) {
        this.database = database;
        this.batchRuns = new BatchRuns(database);
        this.vault = vault;
        this.announcer = announcer;
        this.watchers = watchers;
        this.activity = activity;
    }

    public <T> Uni<T> onStack(String name, Function<Transaction, Uni<T>> work) {
        return commit(session -> lock(session, "?1", name).map(row -> Refusals.found(row, "stack", name)), work);
    }

    /** Creates the stack if it is new. */
    public <T> Uni<T> onAnyStack(String name, Function<Transaction, Uni<T>> work) {
        return commit(
                session -> session.createNativeQuery(
                                "insert into stacks (name, lineage, created_at) values (?1, ?2, now()) on conflict do nothing")
                        .setParameter(1, name)
                        .setParameter(2, UUID.randomUUID().toString())
                        .executeUpdate()
                        .chain(() -> lock(session, "?1", name)),
                work);
    }

    public <T> Uni<T> onRun(String id, RunWork<T> work) {
        return commit(
                session -> lock(session, "(select r.stack from RunRow r where r.id = ?1)", id)
                        .map(row -> Refusals.found(row, "run", id)),
                transaction -> transaction.ledger(id).chain(ledger -> work.apply(transaction, ledger)));
    }

    /**
     * One transaction for each run that the batches belong to. Unknown batches are left out, and so are those of a run
     * whose transaction fails: that must not cost the other runs what has been committed for them.
     */
    public <T> Uni<List<T>> onBatches(Collection<String> ids, BatchWork<T> work) {
        return batchRuns
                .group(ids)
                .onItem()
                .transformToMulti(byRun -> Multi.createFrom().iterable(byRun.entrySet()))
                .onItem()
                .transformToUni(group -> onBatchesOf(group.getKey(), group.getValue(), work))
                .merge(RUNS_AT_ONCE)
                .collect()
                .<List<T>>in(ArrayList::new, List::addAll);
    }

    /** Like {@link #onBatches}, for a rule that concerns each batch alone and has no answer. */
    public Uni<Void> onEachBatch(Collection<String> ids, BiConsumer<RunLedger, BatchLedger> rule) {
        BatchWork<BatchLedger> work = (transaction, ledger, ofRun) -> transaction
                .batches(ledger, ofRun)
                .invoke(batches -> batches.forEach(batch -> rule.accept(ledger, batch)));
        return onBatches(ids, work).replaceWithVoid();
    }

    private <T> Uni<List<T>> onBatchesOf(String run, List<String> ids, BatchWork<T> work) {
        return this.<List<T>>onRun(run, (transaction, ledger) -> work.apply(transaction, ledger, ids))
                .onFailure()
                .invoke(failure -> LOG.errorf(failure, "A transaction of run %s failed", run))
                .onFailure()
                .recoverWithItem(List.of());
    }

    /** Hibernate never finds the plan of a native query for an entity again, and would make one each time. */
    private static Uni<StackRow> lock(Mutiny.Session session, String name, String parameter) {
        return session.createSelectionQuery("from StackRow where name = " + name, StackRow.class)
                .setLockMode(LockMode.PESSIMISTIC_WRITE)
                .setParameter(1, parameter)
                .getSingleResultOrNull();
    }

    private <T> Uni<T> commit(Function<Mutiny.Session, Uni<StackRow>> lock, Function<Transaction, Uni<T>> work) {
        // Work reads first and changes afterwards, so no query needs a flush, with its check of every loaded row.
        return database.transaction(session -> lock.apply(session.setFlushMode(FlushMode.COMMIT))
                        .map(stack -> new Transaction(
                                session, stack, vault, Instant.now().truncatedTo(ChronoUnit.MILLIS)))
                        .chain(transaction -> work.apply(transaction)
                                .call(transaction::save)
                                .map(result -> new Committed<>(transaction, result))))
                .invoke(committed -> tell(committed.transaction()))
                .map(Committed::result);
    }

    private void tell(Transaction committed) {
        for (RunLedger ledger : committed.ledgers()) {
            for (Object row : ledger.added) {
                if (row instanceof BatchRow batch) {
                    batchRuns.remember(batch);
                }
            }
            if (!ledger.events.isEmpty()) {
                watchers.wake(ledger.run.id);
            }
            if (ledger.announce) {
                announcer.announce(ledger.stack.name);
            }
            activity.committed(ledger.events, ledger.run.trace);
        }
    }
}

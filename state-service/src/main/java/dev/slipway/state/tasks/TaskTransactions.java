package dev.slipway.state.tasks;

import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import dev.slipway.state.ledger.Watchers;
import dev.slipway.state.topics.Announcer;
import io.smallrye.mutiny.Uni;
import jakarta.inject.Singleton;
import java.util.function.BiFunction;
import org.hibernate.reactive.mutiny.Mutiny;

/** Loads a task's ledger under its stack's lock, and saves what the ledger collects. */
@Singleton
public final class TaskTransactions {
    /** What to wait on for the end of any firing. */
    static final String ANY_FIRING = "firings";

    interface Work<T> extends BiFunction<Transaction, TaskLedger, Uni<T>> {}

    private record Done<T>(TaskLedger ledger, T result) {}

    private final Transactions transactions;
    private final Vault vault;
    private final Announcer announcer;
    private final Watchers watchers;

    TaskTransactions(Transactions transactions, Vault vault, Announcer announcer, Watchers watchers) {
        this.transactions = transactions;
        this.vault = vault;
        this.announcer = announcer;
        this.watchers = watchers;
    }

    /** For a user's change, of which the planner has to hear. Creates the stack if it is new. */
    <T> Uni<T> change(String stack, Work<T> work) {
        return transactions
                .onAnyStack(stack, transaction -> run(transaction, work))
                .invoke(() -> announcer.announce(stack))
                .map(this::tell);
    }

    /** For the planner's own. */
    <T> Uni<T> turn(String stack, Work<T> work) {
        return transactions
                .onStack(stack, transaction -> run(transaction, work))
                .map(this::tell);
    }

    private <T> T tell(Done<T> done) {
        done.ledger().ended.forEach(firing -> watchers.wake(firing.id));
        if (!done.ledger().ended.isEmpty()) {
            watchers.wake(ANY_FIRING);
        }
        return done.result();
    }

    private <T> Uni<Done<T>> run(Transaction transaction, Work<T> work) {
        return load(transaction)
                .chain(ledger -> work.apply(transaction, ledger)
                        .call(() -> save(transaction, ledger))
                        .map(result -> new Done<>(ledger, result)));
    }

    private Uni<TaskLedger> load(Transaction transaction) {
        Mutiny.Session session = transaction.session();
        String stack = transaction.stack().name();
        return session.createSelectionQuery(
                        "from FiringRow where stack = :stack and endedAt is null order by position", FiringRow.class)
                .setParameter("stack", stack)
                .getResultList()
                .chain(open -> session.find(TaskRow.class, stack)
                        .map(task -> new TaskLedger(task, open, vault, transaction.now())));
    }

    private static Uni<?> save(Transaction transaction, TaskLedger ledger) {
        Mutiny.Session session = transaction.session();
        Uni<?> saved = ledger.ended.isEmpty()
                ? Uni.createFrom().voidItem()
                : BookRow.lock(session).invoke(book -> ledger.ended.forEach(firing -> firing.number = ++book.ended));
        saved = saved.chain(() -> session.persistAll(ledger.added.toArray()));
        if (ledger.removed != null) {
            saved = saved.chain(() -> session.remove(ledger.removed));
        }
        return !ledger.forgets
                ? saved
                : saved.chain(session::flush)
                        .chain(() -> session.createMutationQuery(
                                        "update FiringRow set listed = false where stack = :stack and listed and id <> :kept")
                                .setParameter("stack", transaction.stack().name())
                                .setParameter("kept", ledger.baseline)
                                .executeUpdate());
    }
}

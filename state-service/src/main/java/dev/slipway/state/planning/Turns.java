package dev.slipway.state.planning;

import dev.slipway.contracts.messages.BatchReady;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Turn;
import dev.slipway.contracts.planning.TurnRequest;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.BatchLedger;
import dev.slipway.state.ledger.BatchRow;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import org.jboss.resteasy.reactive.RestPath;

/** Tells a planner what has happened to a stack. */
@Path("/internal/v1")
@CalledBy(Role.PLANNER)
public class Turns {
    /** By then a batch has waited for about a quarter of a minute. */
    private static final int ANNOUNCEMENTS_BEFORE_NOTICE = 4;

    private final Database database;
    private final Transactions transactions;
    private final Vault vault;

    Turns(Database database, Transactions transactions, Vault vault) {
        this.database = database;
        this.transactions = transactions;
        this.vault = vault;
    }

    @GET
    @Path("planning/stacks")
    public Uni<List<String>> openStacks() {
        return database.read(session -> session.createNativeQuery(
                        "select distinct stack from runs where status in ('QUEUED', 'PLANNING', 'APPLYING')",
                        String.class)
                .getResultList());
    }

    @POST
    @Path("planning/stacks/{stack}/turn")
    public Uni<Turn> turn(@RestPath String stack, TurnRequest request) {
        return transactions.onStack(
                stack,
                transaction -> startNext(transaction).chain(() -> {
                    String active = transaction.stack().activeRun();
                    return active == null
                            ? Uni.createFrom().item(new Turn(null, null, false, 0, List.of(), List.of()))
                            : transaction.ledger(active).chain(ledger -> describe(transaction, ledger, request));
                }));
    }

    /** The outcomes after a cursor, in the order in which they were stored. */
    static Uni<List<BatchOutcome>> outcomes(Transaction transaction, RunRow run, long cursor, Vault vault) {
        if (cursor >= run.lastOutcome()) {
            return Uni.createFrom().item(List.of());
        }
        return transaction
                .session()
                .createSelectionQuery(
                        "from BatchRow where run = :run and outcomeNumber > :cursor order by outcomeNumber",
                        BatchRow.class)
                .setParameter("run", run.id())
                .setParameter("cursor", cursor)
                .setReadOnly(true)
                .getResultList()
                .map(batches ->
                        batches.stream().map(batch -> batch.outcome(vault)).toList());
    }

    /** If the run fails at its start, the announcement of that brings the planner back for the next. */
    private static Uni<Void> startNext(Transaction transaction) {
        if (transaction.stack().activeRun() != null) {
            return Uni.createFrom().voidItem();
        }
        return transaction
                .session()
                .createSelectionQuery(
                        "from RunRow where stack = :stack and status = QUEUED order by number", RunRow.class)
                .setParameter("stack", transaction.stack().name())
                .setMaxResults(1)
                .getSingleResultOrNull()
                .onItem()
                .ifNotNull()
                .transformToUni(run -> {
                    RunLedger ledger = transaction.ledger(run);
                    return transaction.document(ledger, DocumentRow.SETTINGS).invoke(ledger::start);
                })
                .replaceWithVoid();
    }

    private Uni<Turn> describe(Transaction transaction, RunLedger ledger, TurnRequest request) {
        RunRow run = ledger.run();
        boolean followed = run.deciding() && run.id().equals(request.run());
        Uni<List<BatchReady>> unclaimed = request.sweep()
                ? unclaimed(transaction, ledger)
                : Uni.createFrom().item(List.of());
        return unclaimed.chain(batches -> outcomes(
                        transaction, run, followed ? request.cursor() : run.lastOutcome(), vault)
                .map(outcomes -> new Turn(
                        run.deciding() ? run.id() : null,
                        run.status(),
                        run.suspect(),
                        run.lastOutcome(),
                        outcomes,
                        batches)));
    }

    private static Uni<List<BatchReady>> unclaimed(Transaction transaction, RunLedger ledger) {
        return transaction
                .session()
                .createSelectionQuery(
                        "from BatchRow where run = :run and outcomeNumber is null and announceAt <= :now",
                        BatchRow.class)
                .setParameter("run", ledger.run().id())
                .setParameter("now", transaction.now())
                .getResultList()
                .chain(due -> {
                    List<BatchReady> again = due.stream()
                            .map(batch -> batch.announceAgain(transaction.now()))
                            .toList();
                    List<String> worthANotice = due.stream()
                            .filter(batch -> batch.announcements() == ANNOUNCEMENTS_BEFORE_NOTICE)
                            .limit(1)
                            .map(BatchRow::id)
                            .toList();
                    return transaction
                            .batches(ledger, worthANotice)
                            .invoke(batches -> batches.forEach(BatchLedger::noteWaiting))
                            .replaceWith(again);
                });
    }
}

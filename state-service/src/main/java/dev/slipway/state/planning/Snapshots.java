package dev.slipway.state.planning;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.planning.BatchOutcome;
import dev.slipway.contracts.planning.Plan;
import dev.slipway.contracts.planning.RunSnapshot;
import dev.slipway.contracts.planning.StackState;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import dev.slipway.state.stacks.States;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Hands a planner all that it needs to take a run up. */
@Path("/internal/v1")
@CalledBy(Role.PLANNER)
public class Snapshots {
    /** What the run's phase starts from: one of the two. */
    private record Basis(
            @Nullable StackState state, @Nullable Plan plan) {}

    private record Progress(Set<String> batches, List<BatchOutcome> outcomes) {}

    private final Transactions transactions;
    private final Vault vault;

    Snapshots(Transactions transactions, Vault vault) {
        this.transactions = transactions;
        this.vault = vault;
    }

    @POST
    @Path("planning/runs/{id}/load")
    public Uni<RunSnapshot> load(@RestPath String id) {
        return transactions
                .<RunSnapshot>onRun(id, (transaction, ledger) -> {
                    if (ledger.run().deciding()) {
                        ledger.countLoad();
                    }
                    return ledger.run().deciding()
                            ? snapshot(transaction, ledger)
                            : Uni.createFrom().nullItem();
                })
                .onItem()
                .ifNull()
                .failWith(() -> Refusals.conflict("moved_on", "Run " + id + " needs no decisions."));
    }

    private Uni<RunSnapshot> snapshot(Transaction transaction, RunLedger ledger) {
        RunRow run = ledger.run();
        return transaction
                .document(ledger, DocumentRow.SETTINGS)
                .chain(settings -> basis(transaction, ledger)
                        .chain(basis -> progress(transaction, run)
                                .map(progress -> new RunSnapshot(
                                        run.id(),
                                        run.action(),
                                        run.status(),
                                        settings,
                                        HexFormat.of().formatHex(vault.derive("seed/" + run.id())),
                                        requireNonNull(run.startedAt()),
                                        run.applyingSince(),
                                        basis.state(),
                                        basis.plan(),
                                        progress.batches(),
                                        progress.outcomes(),
                                        run.lastOutcome(),
                                        run.trace()))));
    }

    private Uni<Basis> basis(Transaction transaction, RunLedger ledger) {
        return ledger.run().status() == RunStatus.PLANNING
                ? States.read(transaction, vault).map(state -> new Basis(state, null))
                : transaction.document(ledger, DocumentRow.PLAN).map(plan -> new Basis(null, plan));
    }

    private Uni<Progress> progress(Transaction transaction, RunRow run) {
        return transaction
                .session()
                .createSelectionQuery("select id from BatchRow where run = :run", String.class)
                .setParameter("run", run.id())
                .getResultList()
                .chain(ids -> Turns.outcomes(transaction, run, 0, vault)
                        .map(outcomes -> new Progress(Set.copyOf(ids), outcomes)));
    }
}

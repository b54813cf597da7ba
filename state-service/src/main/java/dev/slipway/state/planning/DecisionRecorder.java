package dev.slipway.state.planning;

import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.planning.Decisions;
import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Role;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Records a planner's decisions, if they still apply. Those that it has recorded before are passed over. */
@Path("/internal/v1")
@CalledBy(Role.PLANNER)
public class DecisionRecorder {
    private final Transactions transactions;

    DecisionRecorder(Transactions transactions) {
        this.transactions = transactions;
    }

    @POST
    @Path("planning/runs/{id}/decisions")
    @Produces(MediaType.APPLICATION_JSON)
    public Uni<RunStatus> record(@RestPath String id, @RestQuery RunStatus phase, Decisions decisions) {
        return transactions.onRun(id, (transaction, ledger) -> {
            if (!ledger.run().deciding() || ledger.run().status() != phase) {
                throw Refusals.conflict("moved_on", "Run " + id + " is no longer " + phase.wireName() + ".");
            }
            ledger.countDecisions();
            boolean editing = !decisions.edits().isEmpty() && ledger.admitEdits();
            return transaction
                    .edit(editing ? decisions.edits() : List.of())
                    .chain(() -> transaction.amend(decisions.amendments()))
                    .chain(() -> addBatches(transaction, ledger, decisions))
                    .chain(() -> storePlan(transaction, ledger, decisions.planned()))
                    .invoke(() -> Optional.ofNullable(decisions.ending()).ifPresent(ledger::finish))
                    .map(done -> ledger.run().status());
        });
    }

    private static Uni<?> addBatches(Transaction transaction, RunLedger ledger, Decisions decisions) {
        List<String> ids = decisions.batches().stream().map(NewBatch::id).toList();
        return transaction
                .select("select id from BatchRow where id in :keys", String.class, ids)
                .map(Set::copyOf)
                .invoke(known -> {
                    decisions.steps().stream()
                            .filter(step -> !known.contains(step.batch()))
                            .forEach(ledger::addStep);
                    decisions.batches().stream()
                            .filter(batch -> !known.contains(batch.id()))
                            .forEach(ledger::addBatch);
                });
    }

    private static Uni<?> storePlan(Transaction transaction, RunLedger ledger, Decisions.@Nullable Planned planned) {
        return planned == null
                ? Uni.createFrom().voidItem()
                : transaction
                        .document(ledger, DocumentRow.SETTINGS)
                        .invoke(settings -> ledger.planned(planned, settings));
    }
}

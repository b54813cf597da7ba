package dev.slipway.state.runs;

import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.state.FailedRun;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import org.jboss.resteasy.reactive.RestPath;

/** Tells the gateway what a resume inherits. Whether the state has moved on is checked when the resume is stored. */
@Path("/internal/v1")
public class FailedRuns {
    private final Transactions transactions;

    FailedRuns(Transactions transactions) {
        this.transactions = transactions;
    }

    @GET
    @Path("runs/{id}/failure")
    public Uni<FailedRun> describe(@RestPath String id) {
        return transactions.onRun(id, (transaction, ledger) -> {
            RunRow run = ledger.run();
            Refusals.refuseIf(run.whyNotResumable());
            return transaction
                    .document(ledger, DocumentRow.SETTINGS)
                    .chain(settings -> created(
                                    transaction, id, settings.options().replace())
                            .map(replaced -> new FailedRun(
                                    run.stack(), run.action(), run.autoApprove(), settings, Set.copyOf(replaced))));
        });
    }

    private static Uni<List<String>> created(Transaction transaction, String run, List<String> among) {
        return among.isEmpty()
                ? Uni.createFrom().item(List.of())
                : transaction
                        .session()
                        .createSelectionQuery(
                                "select address from StepRow where run = :run and kind = 'create' and status = :status and address in :among",
                                String.class)
                        .setParameter("run", run)
                        .setParameter("status", StepStatus.SUCCEEDED)
                        .setParameter("among", among)
                        .getResultList();
    }
}

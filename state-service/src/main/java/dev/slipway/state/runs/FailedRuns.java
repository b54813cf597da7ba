package dev.slipway.state.runs;

import dev.slipway.contracts.api.Cause;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.api.StepStatus;
import dev.slipway.contracts.planning.RunSettings;
import dev.slipway.contracts.state.FailedRun;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
                    .chain(settings -> triggered(transaction, ledger, settings)
                            .chain(triggered -> created(
                                            transaction,
                                            id,
                                            Stream.concat(settings.options().replace().stream(), triggered.stream())
                                                    .collect(Collectors.toSet()))
                                    .map(replaced -> new FailedRun(
                                            run.stack(),
                                            run.action(),
                                            run.autoApprove(),
                                            settings,
                                            replaced,
                                            triggered.stream()
                                                    .filter(address -> !replaced.contains(address))
                                                    .toList()))));
        });
    }

    /** What triggered these has been applied ahead of the rollout, so no later plan would find them. */
    private static Uni<List<String>> triggered(Transaction transaction, RunLedger ledger, RunSettings settings) {
        return settings.options().rollout() == null
                ? Uni.createFrom().item(List.of())
                : transaction
                        .document(ledger, DocumentRow.PLAN_VIEW)
                        .map(plan -> plan.resources().stream()
                                .filter(change -> change.cause() == Cause.TRIGGERED)
                                .map(PlanView.ResourceChange::address)
                                .toList());
    }

    private static Uni<Set<String>> created(Transaction transaction, String run, Set<String> among) {
        return among.isEmpty()
                ? Uni.createFrom().item(Set.of())
                : transaction
                        .session()
                        .createSelectionQuery(
                                "select address from StepRow where run = :run and kind = 'create' and status = :status",
                                String.class)
                        .setParameter("run", run)
                        .setParameter("status", StepStatus.SUCCEEDED)
                        .getResultList()
                        .map(addresses ->
                                addresses.stream().filter(among::contains).collect(Collectors.toSet()));
    }
}

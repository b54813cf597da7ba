package dev.slipway.state.work;

import dev.slipway.contracts.work.Workspaces;
import dev.slipway.state.ledger.Pinning;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.stream.Collectors;

/** Hears from the executors that hold workspaces. */
@Path("/internal/v1")
public class WorkspaceRoutes {
    private static final int MOST_BATCHES = 200;

    private record Standing(String run, boolean active, List<String> waiting) {}

    private final Transactions transactions;

    WorkspaceRoutes(Transactions transactions) {
        this.transactions = transactions;
    }

    @POST
    @Path("workspaces")
    public Uni<Workspaces.Needed> keep(Workspaces.Held held) {
        return Multi.createFrom()
                .iterable(held.runs())
                .onItem()
                .transformToUniAndConcatenate(run -> transactions.onRun(
                        run, (transaction, ledger) -> standing(transaction, ledger, held.executor())))
                .filter(Standing::active)
                .collect()
                .asList()
                .map(active -> new Workspaces.Needed(
                        active.stream().map(Standing::run).collect(Collectors.toSet()),
                        active.stream().flatMap(run -> run.waiting().stream()).toList()));
    }

    private static Uni<Standing> standing(Transaction transaction, RunLedger ledger, String executor) {
        String run = ledger.run().id();
        boolean active = ledger.run().status().active();
        if (!active || !Pinning.seen(ledger, executor)) {
            return Uni.createFrom().item(new Standing(run, active, List.of()));
        }
        return transaction
                .session()
                .createSelectionQuery(
                        "select id from BatchRow where run = :run and outcomeNumber is null and localWork and leaseUntil <= :now",
                        String.class)
                .setParameter("run", run)
                .setParameter("now", transaction.now())
                .setMaxResults(MOST_BATCHES)
                .getResultList()
                .map(waiting -> new Standing(run, true, waiting));
    }
}

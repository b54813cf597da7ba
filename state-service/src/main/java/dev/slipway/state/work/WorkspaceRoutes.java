package dev.slipway.state.work;

import dev.slipway.contracts.work.Workspaces;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Credentials;
import dev.slipway.state.callers.Peer;
import dev.slipway.state.callers.Role;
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
import org.jboss.resteasy.reactive.RestHeader;

/** Hears from the executors that hold workspaces. */
@Path("/internal/v1")
@CalledBy(Role.EXECUTOR)
public class WorkspaceRoutes {
    private static final int MOST_BATCHES = 200;

    private record Standing(String run, boolean active, List<String> waiting) {}

    private final Transactions transactions;
    private final Credentials credentials;

    WorkspaceRoutes(Transactions transactions, Credentials credentials) {
        this.credentials = credentials;
        this.transactions = transactions;
    }

    @POST
    @Path("workspaces")
    public Uni<Workspaces.Needed> keep(@RestHeader String authorization, Workspaces.Held held) {
        Peer peer = credentials.identify(authorization);
        return Multi.createFrom()
                .iterable(held.runs())
                .onItem()
                .transformToUniAndConcatenate(run -> transactions.onRun(
                        run, (transaction, ledger) -> standing(transaction, ledger, held.executor(), peer)))
                .filter(Standing::active)
                .collect()
                .asList()
                .map(active -> new Workspaces.Needed(
                        active.stream().map(Standing::run).collect(Collectors.toSet()),
                        active.stream().flatMap(run -> run.waiting().stream()).toList()));
    }

    /** To an executor, a run that has never had a batch in its pool is as good as ended. */
    private static Uni<Standing> standing(Transaction transaction, RunLedger ledger, String executor, Peer peer) {
        String pool = peer.pool();
        if (pool == null) {
            return standing(transaction, ledger, executor);
        }
        String run = ledger.run().id();
        return transaction
                .session()
                .createSelectionQuery("select id from BatchRow where run = :run and pool = :pool", String.class)
                .setParameter("run", run)
                .setParameter("pool", pool)
                .setMaxResults(1)
                .getResultList()
                .chain(own -> own.isEmpty()
                        ? Uni.createFrom().item(new Standing(run, false, List.of()))
                        : standing(transaction, ledger, executor));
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

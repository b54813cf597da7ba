package dev.slipway.state.work;

import static java.util.Objects.requireNonNull;

import dev.slipway.contracts.messages.SealedReports;
import dev.slipway.contracts.work.Claim;
import dev.slipway.contracts.work.ClaimRequest;
import dev.slipway.contracts.work.Lease;
import dev.slipway.contracts.work.Renewal;
import dev.slipway.state.StateSettings;
import dev.slipway.state.callers.CalledBy;
import dev.slipway.state.callers.Credentials;
import dev.slipway.state.callers.Peer;
import dev.slipway.state.callers.Role;
import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.BatchInputRow;
import dev.slipway.state.ledger.BatchLedger;
import dev.slipway.state.ledger.BatchRow;
import dev.slipway.state.ledger.DocumentRow;
import dev.slipway.state.ledger.Leases;
import dev.slipway.state.ledger.ResourceRow;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jboss.resteasy.reactive.RestHeader;

/** Grants claims and renews their leases. */
@Path("/internal/v1")
@CalledBy(Role.EXECUTOR)
public class ExecutorRoutes {
    private final Transactions transactions;
    private final ResultsConsumer results;
    private final Vault vault;
    private final Credentials credentials;
    private final Duration lease;

    ExecutorRoutes(
            Transactions transactions,
            ResultsConsumer results,
            Vault vault,
            Credentials credentials,
            StateSettings settings) {
        this.transactions = transactions;
        this.results = results;
        this.vault = vault;
        this.credentials = credentials;
        this.lease = settings.lease();
    }

    @POST
    @Path("claims")
    public Uni<List<Claim>> claim(@RestHeader String authorization, ClaimRequest request) {
        credentials.identify(authorization).requirePool(request.pool());
        return transactions.onBatches(
                request.batches(),
                (transaction, ledger, ids) -> transaction
                        .batches(ledger, ids)
                        .chain(batches -> grant(transaction, ledger, batches, request)));
    }

    @POST
    @Path("leases")
    public Uni<List<Lease>> renew(@RestHeader String authorization, List<Renewal> renewals) {
        Peer executor = credentials.identify(authorization);
        Map<String, Renewal> byBatch = renewals.stream().collect(Collectors.toMap(Renewal::batch, renewal -> renewal));
        return transactions.onBatches(
                byBatch.keySet(),
                (transaction, ledger, ids) -> transaction
                        .select("from BatchRow where id in :keys", BatchRow.class, ids)
                        .map(batches -> batches.stream()
                                .filter(batch -> executor.serves(batch.pool()))
                                .toList())
                        .chain(batches -> extend(
                                transaction, ledger, batches, batch -> requireNonNull(byBatch.get(batch.id())))));
    }

    /** Reports count only if they are sealed with the key of a claim, which no other pool can get. */
    @POST
    @Path("reports")
    public Uni<Void> store(SealedReports reports) {
        return results.store(List.of(reports));
    }

    @POST
    @Path("handovers")
    public Uni<Void> handOver(List<SealedReports> last) {
        Map<String, SealedReports> byBatch =
                last.stream().collect(Collectors.toMap(SealedReports::batch, reports -> reports));
        return transactions.onEachBatch(
                byBatch.keySet(), (ledger, batch) -> batch.handOver(requireNonNull(byBatch.get(batch.id()))));
    }

    private Uni<List<Claim>> grant(
            Transaction transaction, RunLedger ledger, List<BatchLedger> batches, ClaimRequest request) {
        Map<String, BatchLedger> free = batches.stream()
                .filter(batch -> batch.claimableBy(request))
                .collect(Collectors.toMap(BatchLedger::id, batch -> batch));
        return transaction
                .document(ledger, DocumentRow.SETTINGS)
                .chain(settings -> transaction
                        .select("from BatchInputRow where batch in :keys", BatchInputRow.class, free.keySet())
                        .map(inputs -> inputs.stream()
                                .map(row -> requireNonNull(free.get(row.batch()))
                                        .claim(request, lease, row.input(vault), settings))
                                .toList()));
    }

    private Uni<List<Lease>> extend(
            Transaction transaction, RunLedger ledger, List<BatchRow> batches, Function<BatchRow, Renewal> renewals) {
        List<String> pinning = batches.stream()
                .filter(batch -> !renewals.apply(batch).hosts().isEmpty())
                .map(BatchRow::address)
                .toList();
        return transaction
                .resources(pinning)
                .map(rows -> rows.stream().collect(Collectors.toMap(ResourceRow::address, row -> row)))
                .map(resources -> batches.stream()
                        .map(batch -> Leases.renew(
                                ledger, batch, resources.get(batch.address()), renewals.apply(batch), lease))
                        .toList());
    }
}

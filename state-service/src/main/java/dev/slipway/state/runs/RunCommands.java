package dev.slipway.state.runs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.RunOptions;
import dev.slipway.state.callbacks.Callbacks;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.BatchLedger;
import dev.slipway.state.ledger.RunLedger;
import dev.slipway.state.ledger.RunRow;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Stores, approves and cancels runs. */
@Path("/internal/v1")
public class RunCommands {
    private record Approval(RunView run, Optional<ApiError> refusal) {}

    private final Transactions transactions;
    private final Vault vault;
    private final Callbacks callbacks;

    RunCommands(Transactions transactions, Vault vault, Callbacks callbacks) {
        this.transactions = transactions;
        this.vault = vault;
        this.callbacks = callbacks;
    }

    @POST
    @Path("stacks/{stack}/runs")
    public Uni<RunView> create(@RestPath String stack, @RestQuery @Nullable String trace, NewRun request) {
        String digest = vault.name(request.requestDigest().getBytes(UTF_8));
        return transactions.onAnyStack(
                stack,
                transaction -> earlier(transaction, request.idempotencyKey())
                        .chain(earlier -> earlier.isPresent()
                                ? Uni.createFrom().item(repeat(earlier.get(), digest))
                                : accept(transaction, request, digest, trace)));
    }

    @POST
    @Path("runs/{id}/approve")
    public Uni<RunView> approve(@RestPath String id) {
        // A stale plan fails its run, so the refusal is thrown only once that is committed.
        return transactions
                .<Approval>onRun(id, (transaction, ledger) -> {
                    Optional<ApiError> refusal = ledger.approve();
                    return Uni.createFrom().item(new Approval(ledger.view(), refusal));
                })
                .map(approval -> {
                    Refusals.refuseIf(approval.refusal());
                    return approval.run();
                });
    }

    @POST
    @Path("runs/{id}/cancel")
    public Uni<RunView> cancel(@RestPath String id) {
        return transactions.onRun(id, (transaction, ledger) -> {
            RunStatus status = ledger.run().status();
            if (status.ended() && status != RunStatus.CANCELLED) {
                throw Refusals.conflict("run_ended", "Run " + id + " has already " + status.wireName() + ".");
            }
            return transaction
                    .session()
                    .createSelectionQuery(
                            "select id from BatchRow where run = :run and outcomeNumber is null and fence = 0",
                            String.class)
                    .setParameter("run", id)
                    .getResultList()
                    .chain(unclaimed -> transaction.batches(ledger, unclaimed))
                    .map(unclaimed -> {
                        ledger.stop(null);
                        unclaimed.forEach(BatchLedger::cancelIfUnclaimed);
                        return ledger.view();
                    });
        });
    }

    private static Uni<Optional<RunRow>> earlier(Transaction transaction, @Nullable String key) {
        if (key == null) {
            return Uni.createFrom().item(Optional.empty());
        }
        return transaction
                .session()
                .createSelectionQuery("from RunRow where stack = :stack and idempotencyKey = :key", RunRow.class)
                .setParameter("stack", transaction.stack().name())
                .setParameter("key", key)
                .getSingleResultOrNull()
                .map(Optional::ofNullable);
    }

    private RunView repeat(RunRow earlier, String digest) {
        if (!earlier.requestDigest().equals(digest)) {
            throw Refusals.conflict(
                    "idempotency_key_reused",
                    "This Idempotency-Key started run " + earlier.id() + " with a different request.");
        }
        return earlier.view(vault);
    }

    private Uni<RunView> accept(Transaction transaction, NewRun request, String digest, @Nullable String trace) {
        RunLedger ledger = transaction.newRun(request, digest);
        ledger.run().setTrace(trace);
        return link(transaction, ledger, request.settings().options().resume())
                .invoke(() -> ledger.accept(request.settings()))
                .invoke(() -> callbacks.add(ledger, request.callback()))
                .map(linked -> ledger.view());
    }

    private static Uni<?> link(Transaction transaction, RunLedger ledger, RunOptions.@Nullable Resume resume) {
        return resume == null
                ? Uni.createFrom().voidItem()
                : transaction
                        .session()
                        .find(RunRow.class, resume.run())
                        .invoke(failed -> Refusals.refuseIf(ledger.resume(failed)));
    }
}

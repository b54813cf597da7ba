package dev.slipway.state.stacks;

import dev.slipway.contracts.api.StateChangeView;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.StateChange;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import dev.slipway.state.ledger.Transaction;
import dev.slipway.state.ledger.Transactions;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Makes a user's changes to a state. The gateway works them out, since only it can read addresses. */
@Path("/internal/v1")
public class StateChanges {
    private final Transactions transactions;
    private final Vault vault;

    StateChanges(Transactions transactions, Vault vault) {
        this.transactions = transactions;
        this.vault = vault;
    }

    @GET
    @Path("stacks/{stack}/basis")
    public Uni<StateChange.Basis> basis(@RestPath String stack, @RestQuery @Nullable String key) {
        return transactions
                .onStack(
                        stack,
                        transaction -> receipt(transaction, key)
                                .chain(receipt -> States.read(transaction, vault)
                                        .map(state -> new StateChange.Basis(
                                                state, transaction.stack().activeRun(), receipt.orElse(null)))))
                .onFailure(failure -> failure instanceof RefusedException refusal && refusal.status() == 404)
                .recoverWithItem(new StateChange.Basis(null, null, null));
    }

    @POST
    @Path("stacks/{stack}/changes")
    public Uni<StateChangeView> change(@RestPath String stack, StateChange change) {
        return transactions.onAnyStack(
                stack,
                transaction -> receipt(transaction, change.idempotencyKey())
                        .invoke(earlier -> {
                            if (earlier.isPresent()) {
                                throw Refusals.conflict(
                                        StateChange.OVERTAKEN, "Another request has just used this Idempotency-Key.");
                            }
                        })
                        .chain(() -> transaction.change(change))
                        .map(made ->
                                change.receipt().answer().at(transaction.stack().serial()))
                        .call(answer -> keep(transaction, change, answer)));
    }

    private Uni<Optional<StateChange.Receipt>> receipt(Transaction transaction, @Nullable String key) {
        return key == null
                ? Uni.createFrom().item(Optional.empty())
                : transaction
                        .session()
                        .find(
                                ReceiptRow.class,
                                new ReceiptRow.Key(transaction.stack().name(), key))
                        .map(row -> Optional.ofNullable(row).map(found -> found.receipt(vault)));
    }

    private Uni<Void> keep(Transaction transaction, StateChange change, StateChangeView answer) {
        String key = change.idempotencyKey();
        StateChange.Receipt receipt = new StateChange.Receipt(change.receipt().requestDigest(), answer);
        return key == null
                ? Uni.createFrom().voidItem()
                : transaction
                        .session()
                        .persist(new ReceiptRow(transaction.stack().name(), key, receipt, vault));
    }
}

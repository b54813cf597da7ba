package dev.slipway.state.stacks;

import dev.slipway.contracts.state.StateChange;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.Table;

/** The answer to a change of a stack's state, for a request that repeats its key. */
@Entity
@Table(name = "receipts")
@IdClass(ReceiptRow.Key.class)
public class ReceiptRow {
    public record Key(String stack, String idempotencyKey) {}

    @Id
    String stack;

    @Id
    String idempotencyKey;

    byte[] content;

    protected ReceiptRow() {}

    ReceiptRow(String stack, String idempotencyKey, StateChange.Receipt receipt, Vault vault) {
        this.stack = stack;
        this.idempotencyKey = idempotencyKey;
        this.content = vault.seal(receipt, context(stack, idempotencyKey));
    }

    StateChange.Receipt receipt(Vault vault) {
        return vault.open(content, context(stack, idempotencyKey), StateChange.Receipt.class);
    }

    private static String context(String stack, String idempotencyKey) {
        return "receipt/" + stack + "/" + idempotencyKey;
    }
}

package dev.slipway.state.stacks;

import dev.slipway.contracts.planning.StackState;
import dev.slipway.state.database.Vault;
import dev.slipway.state.ledger.BatchRow;
import dev.slipway.state.ledger.ResourceRow;
import dev.slipway.state.ledger.StackRow;
import dev.slipway.state.ledger.Transaction;
import io.smallrye.mutiny.Uni;
import java.util.List;

/** Reads a stack's whole state. */
public final class States {
    private States() {}

    /** The transaction's lock makes the resources agree with the serial. */
    public static Uni<StackState> read(Transaction transaction, Vault vault) {
        StackRow stack = transaction.stack();
        return transaction
                .session()
                .createSelectionQuery("from ResourceRow where stack = :stack order by address", ResourceRow.class)
                .setParameter("stack", stack.name())
                .setReadOnly(true)
                .getResultList()
                .chain(rows -> intents(transaction)
                        .map(batches -> new StackState(
                                stack.lineage(),
                                stack.serial(),
                                rows.stream().map(row -> row.stored(vault)).toList(),
                                stack.outputs(vault),
                                batches.stream()
                                        .map(batch -> batch.openIntent(vault))
                                        .toList())));
    }

    private static Uni<List<BatchRow>> intents(Transaction transaction) {
        return transaction
                .session()
                .createSelectionQuery("""
                        select b from BatchRow b join RunRow r on r.id = b.run
                        where r.stack = :stack and b.intent is not null and b.outcomeNumber is not null
                        order by b.id""", BatchRow.class)
                .setParameter("stack", transaction.stack().name())
                .setReadOnly(true)
                .getResultList();
    }
}

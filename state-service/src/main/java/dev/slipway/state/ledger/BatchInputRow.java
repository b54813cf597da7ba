package dev.slipway.state.ledger;

import dev.slipway.contracts.planning.NewBatch;
import dev.slipway.contracts.work.BatchInput;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

/** What a batch's executor needs. It is apart from the batch because only a claim reads it. */
@Entity
@Table(name = "batch_inputs")
public class BatchInputRow {
    @Id
    String batch;

    String run;
    byte[] content;

    protected BatchInputRow() {}

    BatchInputRow(String run, NewBatch batch, Vault vault) {
        this.batch = batch.id();
        this.run = run;
        this.content = vault.seal(batch.input(), "input/" + batch.id());
    }

    public String batch() {
        return batch;
    }

    public BatchInput input(Vault vault) {
        return vault.open(content, "input/" + batch, BatchInput.class);
    }
}

package dev.slipway.state.tasks;

import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.state.database.Vault;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A task. The lock of its stack guards it. */
@Entity
@Table(name = "tasks")
public class TaskRow {
    @Id
    String stack;

    String name;
    long version;
    boolean configured;
    boolean enabled;
    boolean deleting;
    byte[] definition;

    @Nullable
    String seen;

    boolean lastFailed;
    Instant lastTick;
    byte @Nullable [] delivery;

    protected TaskRow() {}

    TaskRow(Task task, Instant now, Vault vault) {
        this.name = task.spec().name();
        this.stack = Task.stack(name);
        // A task that is deleted and made again must not repeat a version.
        this.version = now.toEpochMilli();
        this.enabled = task.spec().wantsEnabled();
        this.definition = vault.seal(task, "task/" + stack);
        this.lastTick = now;
    }

    Task task(Vault vault) {
        return vault.open(definition, "task/" + stack, Task.class);
    }

    void setTask(Task task, Vault vault) {
        definition = vault.seal(task, "task/" + stack);
    }

    @Nullable
    Delivery delivery(Vault vault) {
        return delivery == null ? null : vault.open(delivery, "delivery/" + stack, Delivery.class);
    }

    void setDelivery(Delivery value, Vault vault) {
        delivery = vault.seal(value, "delivery/" + stack);
    }

    boolean watched() {
        return enabled && !deleting;
    }
}

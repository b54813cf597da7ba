package dev.slipway.state.tasks;

import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.state.database.Vault;
import io.smallrye.mutiny.Uni;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.util.Optional;
import org.hibernate.LockMode;
import org.hibernate.reactive.mutiny.Mutiny;
import org.jspecify.annotations.Nullable;

/** What all tasks share. Firings get their numbers under its lock, so they are committed in that order. */
@Entity
@Table(name = "task_book")
public class BookRow {
    static final int ID = 1;
    private static final String CONTEXT = "task-setup";

    @Id
    int id;

    byte @Nullable [] setup;
    long ended;

    protected BookRow() {}

    static Uni<BookRow> lock(Mutiny.Session session) {
        return session.find(BookRow.class, ID, LockMode.PESSIMISTIC_WRITE);
    }

    Optional<TaskSetup> setup(Vault vault) {
        return Optional.ofNullable(setup).map(bytes -> vault.open(bytes, CONTEXT, TaskSetup.class));
    }

    void setSetup(TaskSetup value, Vault vault) {
        setup = vault.seal(value, CONTEXT);
    }
}

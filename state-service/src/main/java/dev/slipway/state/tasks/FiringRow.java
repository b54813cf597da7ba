package dev.slipway.state.tasks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskEvent;
import dev.slipway.state.database.Database;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import io.smallrye.mutiny.Uni;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A firing. While it is open it has its own copy of the task. */
@Entity
@Table(name = "task_firings")
public class FiringRow {
    @Id
    String id;

    @Column(insertable = false, updatable = false)
    long position;

    @Nullable
    Long number;

    String stack;
    String task;

    @Enumerated(EnumType.STRING)
    Firing.Purpose purpose;

    @Enumerated(EnumType.STRING)
    Firing.Reason reason;

    boolean listed;
    byte @Nullable [] definition;
    byte[] config;
    /** How many more attempts may follow a failed one. */
    int retries;

    Instant dueAt;

    @Nullable
    String liveRun;

    String runs;

    @Nullable
    String seen;

    Instant startedAt;

    @Nullable
    Instant endedAt;

    byte @Nullable [] error;

    protected FiringRow() {}

    FiringRow(String id, Task task, Firing.Purpose purpose, Firing.Reason reason, Instant now, Vault vault) {
        this.id = id;
        this.task = task.spec().name();
        this.stack = Task.stack(this.task);
        this.purpose = purpose;
        this.reason = reason;
        this.definition = vault.seal(task, "firing/" + id);
        this.config = vault.seal(TaskEvent.Config.of(task.source()), "firing-config/" + id);
        this.dueAt = now;
        this.runs = "";
        this.startedAt = now;
    }

    Task definition(Vault vault) {
        return vault.open(requireNonNull(definition), "firing/" + id, Task.class);
    }

    List<String> runs() {
        return runs.lines().toList();
    }

    void begin(String run, Instant now) {
        startedAt = runs.isEmpty() ? now : startedAt;
        runs += run + "\n";
        liveRun = run;
    }

    void end(@Nullable ApiError cause, Instant now, Vault vault) {
        endedAt = now;
        listed = purpose.makesEvent();
        definition = null;
        error = cause == null ? null : vault.seal(cause, "firing-error/" + id);
    }

    Firing view(Vault vault) {
        return new Firing(
                id,
                requireNonNullElse(number, 0L),
                task,
                purpose,
                reason,
                runs(),
                startedAt,
                endedAt,
                error == null ? null : vault.open(error, "firing-error/" + id, ApiError.class),
                vault.open(config, "firing-config/" + id, TaskEvent.Config.class));
    }

    static Uni<FiringRow> find(Database database, String id) {
        return database.read(session -> session.find(FiringRow.class, id))
                .map(row -> Refusals.found(row, "task run", id));
    }
}

package dev.slipway.state.tasks;

import static java.util.Objects.requireNonNullElse;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.RunStatus;
import dev.slipway.contracts.api.RunView;
import dev.slipway.contracts.planning.NewRun;
import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSetup;
import dev.slipway.state.database.Vault;
import dev.slipway.state.http.Refusals;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The rules by which a task and its firings change, over rows that one transaction has locked and loaded. It does no I/O.
 * Firings take turns, and a trigger makes one only when none is open, so that changes during a run add up to one more.
 */
final class TaskLedger {
    private static final int RETRIES = 2;
    private static final ApiError CANCELLED = ApiError.of("cancelled", "The run was cancelled.");

    final List<Object> added = new ArrayList<>();
    final List<FiringRow> ended = new ArrayList<>();
    /** The task, once it is to be deleted. */
    @Nullable
    TaskRow removed;
    /** Whether the firings before this transaction leave the task's history, apart from {@link #baseline}. */
    boolean forgets;

    String baseline = "";
    boolean changed;

    private final List<FiringRow> open;
    private final Vault vault;
    private final Instant now;
    private @Nullable TaskRow task;

    TaskLedger(@Nullable TaskRow task, List<FiringRow> open, Vault vault, Instant now) {
        this.task = task;
        this.open = new ArrayList<>(open);
        this.vault = vault;
        this.now = now;
    }

    /** An {@code enabled} that was set through the API holds until the configuration's own value changes. */
    Optional<FiringRow> configure(Task definition) {
        TaskRow row = task == null ? insert(definition) : task;
        if (!row.configured
                || row.deleting
                || row.task(vault).spec().wantsEnabled() != definition.spec().wantsEnabled()) {
            row.enabled = definition.spec().wantsEnabled();
        }
        replace(row, definition);
        row.configured = true;
        row.deleting = false;
        boolean awaitsDelivery = definition.spec().condition().webhook() != null && row.delivery == null;
        return row.enabled && !awaitsDelivery
                ? Optional.of(queue(definition, Firing.Purpose.APPLY, Firing.Reason.START))
                : Optional.empty();
    }

    void create(Task definition, @Nullable FiringRow read) {
        if (task != null) {
            throw TaskCalls.taken(task.name);
        }
        insert(definition).seen = read == null ? null : read.seen;
        forgets = true;
        baseline = read == null ? "" : read.id;
    }

    /** Storing comes before applying, or the task as it was could be triggered in between, and have the last word. */
    Optional<FiringRow> update(Task definition, boolean apply) {
        TaskRow row = lasting(definition.spec().name());
        replace(row, definition);
        row.enabled = definition.spec().wantsEnabled();
        return apply && row.enabled
                ? Optional.of(queue(definition, Firing.Purpose.APPLY, Firing.Reason.REQUEST))
                : Optional.empty();
    }

    void adopt(String name, TaskSetup setup) {
        TaskRow row = Refusals.found(task, "task", name);
        Task before = row.task(vault);
        row.setTask(new Task(before.source(), setup, before.limits()), vault);
        touch();
    }

    void enable(String name, boolean enabled) {
        TaskRow row = lasting(name);
        row.lastTick = row.enabled ? row.lastTick : now;
        row.enabled = enabled;
        if (!enabled) {
            stopRetrying();
        }
        touch();
    }

    Optional<FiringRow> delete(String name, boolean destroy) {
        TaskRow row = Refusals.found(task, "task", name);
        row.deleting = true;
        row.enabled = false;
        stopRetrying();
        touch();
        Optional<FiringRow> destroying = !destroy
                ? Optional.empty()
                : open.stream()
                        .filter(firing -> firing.purpose == Firing.Purpose.DESTROY)
                        .findFirst()
                        .or(() -> Optional.of(queue(row.task(vault), Firing.Purpose.DESTROY, Firing.Reason.REQUEST)));
        removeIfDone();
        return destroying;
    }

    void deliver(String name, Delivery delivery) {
        Refusals.found(task, "task", name).setDelivery(delivery, vault);
        touch();
    }

    FiringRow request(String id, Task definition, Firing.Purpose purpose, Firing.Reason reason) {
        FiringRow firing = new FiringRow(id, definition, purpose, reason, now, vault);
        open.add(firing);
        added.add(firing);
        touch();
        return firing;
    }

    FiringRow trigger(TaskTurn.Trigger trigger) {
        if (task == null || !task.watched() || task.version != trigger.version() || !open.isEmpty()) {
            throw movedOn();
        }
        task.lastTick = now;
        FiringRow firing = queue(task.task(vault), Firing.Purpose.APPLY, trigger.reason());
        firing.retries = RETRIES;
        return firing;
    }

    FiringRow due(String id, int attempts) {
        return next().filter(firing -> firing.id.equals(id) && firing.runs().size() == attempts)
                .orElseThrow(TaskLedger::movedOn);
    }

    /** {@code start} stores a run, and gives its id. Inputs that could not be read count as not seen, so they fire again. */
    void attempt(FiringRow firing, TaskTurn.Attempt attempt, Function<NewRun, String> start) {
        firing.seen = attempt.seen();
        if (task != null && firing.purpose == Firing.Purpose.APPLY) {
            // A firing from before an update has not applied what the task is now.
            task.seen =
                    firing.definition(vault).source().equals(task.task(vault).source()) ? attempt.seen() : null;
        }
        if (attempt.run() == null) {
            end(firing, attempt.error());
        } else {
            firing.begin(start.apply(attempt.run()), now);
        }
        touch();
    }

    Optional<String> liveRun() {
        return open.stream().findFirst().map(firing -> firing.liveRun);
    }

    /** Takes note of the live run, if that has ended. The pauses before the two retries are one second and two. */
    void settle(RunView run) {
        if (!run.status().ended()) {
            return;
        }
        FiringRow firing = open.getFirst();
        firing.liveRun = null;
        if (run.status() == RunStatus.FAILED && firing.retries > 0 && mayRepeat(firing, run)) {
            firing.retries--;
            firing.dueAt = now.plusSeconds(firing.runs().size());
        } else {
            end(
                    firing,
                    run.status() == RunStatus.SUCCEEDED ? null : describe(requireNonNullElse(run.error(), CANCELLED)));
        }
        touch();
    }

    void withdraw(String id) {
        open.stream().filter(firing -> firing.id.equals(id)).findFirst().ifPresent(this::withdraw);
    }

    TaskTurn turn() {
        TaskTurn.Due due = next().map(firing -> new TaskTurn.Due(
                        firing.id,
                        firing.runs().size(),
                        firing.purpose,
                        firing.definition(vault),
                        Duration.between(now, firing.dueAt)))
                .orElse(null);
        return task == null
                ? new TaskTurn(0, null, null, false, now, null, !open.isEmpty(), due)
                : new TaskTurn(
                        task.version,
                        task.watched() ? task.task(vault) : null,
                        task.seen,
                        task.lastFailed,
                        task.lastTick,
                        task.delivery(vault),
                        !open.isEmpty(),
                        due);
    }

    private FiringRow queue(Task definition, Firing.Purpose purpose, Firing.Reason reason) {
        return request(UUID.randomUUID().toString(), definition, purpose, reason);
    }

    private Optional<FiringRow> next() {
        return open.stream().findFirst().filter(firing -> firing.liveRun == null);
    }

    /** A script whose outcome is not known is never repeated unasked. Terraform knows from its own state what is left to do. */
    private boolean mayRepeat(FiringRow firing, RunView run) {
        return run.steps().interrupted() == 0
                || firing.definition(vault).setup().driver().terraform() != null;
    }

    private TaskRow insert(Task definition) {
        TaskRow row = new TaskRow(definition, now, vault);
        task = row;
        added.add(row);
        touch();
        return row;
    }

    private void replace(TaskRow row, Task definition) {
        row.setTask(definition, vault);
        row.seen = null;
        row.lastTick = now;
        stopRetrying();
        touch();
    }

    private TaskRow lasting(String name) {
        TaskRow row = Refusals.found(task, "task", name);
        if (row.deleting) {
            throw Refusals.conflict("task_deleting", "The task \"" + name + "\" is being deleted.");
        }
        return row;
    }

    private void stopRetrying() {
        List.copyOf(open).stream()
                .filter(firing -> firing.reason != Firing.Reason.REQUEST && firing.reason != Firing.Reason.START)
                .forEach(this::withdraw);
    }

    private void withdraw(FiringRow firing) {
        firing.retries = 0;
        if (firing.liveRun == null) {
            end(
                    firing,
                    firing.runs().isEmpty()
                            ? CANCELLED
                            : ApiError.of("cancelled", "The run failed, and its retry was called off."));
        }
        touch();
    }

    private void end(FiringRow firing, @Nullable ApiError error) {
        firing.end(error, now, vault);
        open.remove(firing);
        ended.add(firing);
        if (task != null && firing.purpose.makesEvent()) {
            task.lastFailed = error != null;
        }
        if (task != null && firing.purpose == Firing.Purpose.DESTROY) {
            task.seen = null;
            task.deleting &= error == null;
        }
        removeIfDone();
    }

    private void removeIfDone() {
        if (task != null && task.deleting && open.isEmpty()) {
            removed = task;
            task = null;
            forgets = true;
        }
    }

    private void touch() {
        if (task != null && !changed) {
            task.version++;
        }
        changed = true;
    }

    /** An event has only a message, so that has to name the first cause. */
    private static ApiError describe(ApiError error) {
        String cause = error.diagnostics().stream()
                .filter(problem -> problem.severity().equals("error"))
                .findFirst()
                .map(problem -> " " + (problem.file() == null ? "" : problem.file() + ":" + problem.line() + ": ")
                        + problem.summary() + ". " + problem.detail())
                .orElse("");
        return new ApiError((error.message() + cause).strip(), error.code(), error.diagnostics());
    }

    private static RefusedException movedOn() {
        return Refusals.conflict("task_moved_on", "The task has changed meanwhile.");
    }
}

package dev.slipway.planner.triggers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.slipway.configuration.tasks.Schedule;
import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.consul.ConsulException;
import dev.slipway.contracts.planning.TaskTurn;
import dev.slipway.contracts.state.PlannerCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.tasks.Delivery;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskSpec;
import dev.slipway.planner.catalog.Catalogs;
import dev.slipway.planner.catalog.Inputs;
import dev.slipway.planner.tasks.TaskRuns;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Keeps up with one task, for one thread. It compares the trigger as it is now with the one that was last applied, so it has
 * nothing to remember, and no change can be missed. A watch only says when to look: a run's inputs are always read afresh.
 */
final class TaskFollower implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(TaskFollower.class);
    private static final Duration IDLE = Duration.ofMinutes(1);
    private static final Duration AGAIN = Duration.ofSeconds(1);
    /** How long a firing waits for a Consul that does not answer. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private static final String UNREADABLE = "consul_unreadable";

    private final String stack;
    private final PlannerCalls state;
    private final Catalogs catalogs;
    private final boolean watching;
    private final Catalogs.Listener listener;
    private final Buffer buffer = new Buffer();
    private final AtomicBoolean reconnected = new AtomicBoolean();
    private Catalogs.@Nullable View view;
    private volatile @Nullable TaskTurn turn;
    private @Nullable Instant unreadableSince;

    /** {@code wake} asks for another {@link #step}. Unless it is {@code watching}, nothing triggers the task. */
    TaskFollower(String stack, PlannerCalls state, Catalogs catalogs, boolean watching, Runnable wake) {
        this.stack = stack;
        this.state = state;
        this.catalogs = catalogs;
        this.watching = watching;
        this.listener = again -> {
            reconnected.compareAndSet(false, again);
            wake.run();
        };
    }

    boolean knows(TaskTurn.Mark mark) {
        TaskTurn known = turn;
        return known != null && known.version() == mark.version() && !mark.waiting();
    }

    /** Does what is due, and says how long the next step can wait. With {@code news}, the stored task may have changed. */
    Duration step(boolean news) {
        TaskTurn before = turn;
        try {
            TaskTurn now = news || before == null ? state.taskTurn(stack) : before;
            turn = now;
            return act(now);
        } catch (RuntimeException e) {
            turn = null;
            throw e;
        }
    }

    @Override
    public void close() {
        if (view != null) {
            view.close();
            view = null;
        }
        buffer.clear();
    }

    private Duration act(TaskTurn now) {
        Task task = watching ? now.watched() : null;
        Optional<ConsulException> problem = Optional.empty();
        if (task == null) {
            close();
        } else {
            problem = observe(task, now);
        }
        if (now.next() != null) {
            return attempt(now.next(), now.delivery());
        }
        if (task == null || now.busy()) {
            return IDLE;
        }
        if (problem.isPresent()) {
            // A refusal lasts until somebody mends it, so it shows in the task's health, once.
            return problem.get().passing() || (now.seen() == null && now.lastFailed())
                    ? IDLE
                    : fire(
                            now,
                            Firing.Reason.CATALOG,
                            TaskTurn.Attempt.failure(UNREADABLE, problem.get().getMessage()));
        }
        TaskSpec.Schedule schedule = task.spec().condition().schedule();
        Optional<Instant> due = schedule == null
                ? buffer.due(task.spec().bufferPeriod())
                : Schedule.parse(schedule.cron())
                        .next(now.lastTick().atZone(ZoneId.of(task.setup().timeZone())))
                        .map(ZonedDateTime::toInstant);
        Duration left = due.map(time -> Duration.between(Instant.now(), time)).orElse(IDLE);
        if (left.isPositive()) {
            return Collections.min(List.of(left, IDLE));
        }
        if (schedule != null) {
            return fire(now, Firing.Reason.SCHEDULE, null);
        }
        return task.spec().condition().webhook() != null
                ? fire(now, Firing.Reason.WEBHOOK, null)
                : fireIfChanged(task, now);
    }

    /** A run that failed may have failed for want of Consul, so it is repeated once Consul is back. */
    private Optional<ConsulException> observe(Task task, TaskTurn now) {
        if (view == null || !view.access().equals(task.setup().consul())) {
            close();
            view = catalogs.open(task.setup().consul(), listener);
        }
        if (!now.busy() && !now.lastFailed()) {
            reconnected.set(false);
        }
        try {
            view.watch(consul -> new Inputs(task.source(), now.delivery(), consul).digest())
                    .ifPresent(digest -> {
                        if (digest.isEmpty() || (digest.equals(now.seen()) && (now.busy() || !reconnected.get()))) {
                            buffer.clear();
                        } else {
                            buffer.hold(digest, Instant.now());
                        }
                    });
            return Optional.empty();
        } catch (ConsulException e) {
            return Optional.of(e);
        }
    }

    private Duration fireIfChanged(Task task, TaskTurn now) {
        TaskTurn.Attempt attempt;
        try {
            attempt = read(task, Firing.Purpose.APPLY, now.delivery());
        } catch (ConsulException e) {
            if (e.passing() || (now.seen() == null && now.lastFailed())) {
                return AGAIN;
            }
            attempt = TaskTurn.Attempt.failure(UNREADABLE, e.getMessage());
        }
        boolean repeat = reconnected.getAndSet(false);
        // The watch is behind, or the change has been undone.
        return !repeat && attempt.seen() != null && attempt.seen().equals(now.seen())
                ? AGAIN
                : fire(now, Firing.Reason.CATALOG, attempt);
    }

    private Duration fire(TaskTurn now, Firing.Reason reason, TaskTurn.@Nullable Attempt attempt) {
        turn = state.trigger(stack, new TaskTurn.Trigger(now.version(), reason, attempt));
        buffer.clear();
        return Duration.ZERO;
    }

    private Duration attempt(TaskTurn.Due due, @Nullable Delivery delivery) {
        if (due.delay().isPositive()) {
            turn = null;
            return due.delay();
        }
        TaskTurn.Attempt attempt;
        try {
            attempt = read(due.task(), due.purpose(), delivery);
        } catch (ConsulException e) {
            unreadableSince = requireNonNullElse(unreadableSince, Instant.now());
            if (e.passing() && Instant.now().isBefore(unreadableSince.plus(PATIENCE))) {
                return AGAIN;
            }
            // No watch says when a refusal has ended, so the delivery would be tried without end.
            boolean spent = !e.passing() && due.task().spec().condition().webhook() != null;
            attempt = new TaskTurn.Attempt(
                    null, spent ? Inputs.digest(delivery) : null, ApiError.of(UNREADABLE, e.getMessage()));
        }
        unreadableSince = null;
        turn = state.attempt(stack, due, attempt);
        return Duration.ZERO;
    }

    /** An error that is not Consul's has the digest, since the same inputs would only meet it again. */
    private TaskTurn.Attempt read(Task task, Firing.Purpose purpose, @Nullable Delivery delivery) {
        try (Catalogs.View consul = catalogs.open(task.setup().consul(), listener)) {
            Inputs inputs = new Inputs(task.source(), delivery, consul::read);
            String digest = inputs.digest();
            Map<String, JsonNode> variables = inputs.variables();
            try {
                return new TaskTurn.Attempt(
                        purpose == Firing.Purpose.OBSERVE ? null : TaskRuns.request(task, purpose, variables),
                        digest,
                        null);
            } catch (RefusedException e) {
                return new TaskTurn.Attempt(null, digest, e.error());
            } catch (RuntimeException e) {
                LOG.errorf(e, "Cannot make a run of %s", stack);
                return new TaskTurn.Attempt(
                        null,
                        digest,
                        ApiError.of("internal", "The planner met an internal error. Its log has the details."));
            }
        }
    }
}

package dev.slipway.gateway.tasks;

import dev.slipway.contracts.api.ApiError;
import dev.slipway.contracts.api.ChangeCounts;
import dev.slipway.contracts.api.PlanView;
import dev.slipway.contracts.state.GatewayCalls;
import dev.slipway.contracts.state.RefusedException;
import dev.slipway.contracts.state.TaskCalls;
import dev.slipway.contracts.tasks.Firing;
import dev.slipway.contracts.tasks.Task;
import dev.slipway.contracts.tasks.TaskResponse;
import dev.slipway.gateway.StateAccess;
import dev.slipway.gateway.http.Patience;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Runs a task for a caller who waits. */
@Singleton
public final class Firings {
    static final Duration LONGEST_CALL = Duration.ofSeconds(30);
    static final Duration LONGEST_WAIT = Duration.ofHours(1);
    /** By then no planner is likely to come. */
    private static final Duration LONGEST_QUEUE = Duration.ofHours(1);

    private final TaskCalls tasks;
    private final GatewayCalls runs;

    Firings(StateAccess state) {
        this.tasks = state.tasks();
        this.runs = state.calls();
    }

    /** The firing, once it has ended or the time is up. */
    Firing await(String id, Duration wait) {
        Instant deadline = Instant.now().plus(Collections.min(List.of(wait, LONGEST_WAIT)));
        Firing firing = tasks.firing(id, Duration.ZERO);
        while (!firing.ended() && Instant.now().isBefore(deadline)) {
            firing = Patience.ask(() -> tasks.firing(
                    id, Collections.min(List.of(Duration.between(Instant.now(), deadline), LONGEST_CALL))));
        }
        return firing;
    }

    /** A failure is refused with {@code status}. */
    Firing run(Task task, Firing.Purpose purpose, int status) {
        return finish(tasks.fire(new TaskCalls.Request(task, purpose, Firing.Reason.REQUEST, null)), status);
    }

    Firing finish(Firing queued, int status) {
        Firing firing = queued;
        while (!firing.ended()) {
            firing = await(firing.id(), LONGEST_QUEUE);
            if (!firing.ended() && firing.runs().isEmpty()) {
                firing = tasks.withdraw(firing.id());
            }
        }
        ApiError error = firing.error();
        if (error != null) {
            String run = firing.lastRun().map(id -> "\nThe run was " + id + ".").orElse("");
            throw new RefusedException(status, new ApiError(error.message() + run, error.code(), error.diagnostics()));
        }
        return firing;
    }

    TaskResponse.Inspection inspect(Task task, int status) {
        String run = run(task, Firing.Purpose.PLAN, status).lastRun().orElseThrow();
        PlanView plan = runs.plan(run);
        return new TaskResponse.Inspection(
                plan.changes().any(), plan.text() == null ? summary(plan) : plan.text(), run);
    }

    Firing cancel(String id) {
        Firing firing = tasks.withdraw(id);
        try {
            firing.lastRun().filter(run -> !firing.ended()).ifPresent(runs::cancel);
        } catch (RefusedException e) {
            // A conflict means that the run has ended by itself.
            if (e.status() != 409) {
                throw e;
            }
        }
        return firing;
    }

    private static String summary(PlanView plan) {
        ChangeCounts counts = plan.changes();
        return !counts.any()
                ? "No changes.\n"
                : plan.resources().stream()
                                .map(change -> change.address() + ": "
                                        + change.action().wireName() + "\n")
                                .collect(Collectors.joining())
                        + "Plan: " + counts.add() + " to add, " + counts.change() + " to change, " + counts.destroy()
                        + " to destroy.\n";
    }
}
